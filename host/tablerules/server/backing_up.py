"""Taking a backup as each game session begins, without holding up any table."""

import sqlite3
from pathlib import Path

import gevent
from gevent.event import Event

from tablerules.hosting.host import Host
from tablerules.store.backups import back_up_for_today

# Many tables never press New session. For them, starting the server begins one.
SECONDS_AFTER_START = 60


def back_up_forever(host: Host, store: Path) -> None:
    due = Event()
    host.on_new_session = due.set
    due.wait(SECONDS_AFTER_START)
    while True:
        due.clear()
        failure = gevent.get_hub().threadpool.apply(_try_backup, (store,))
        if host.home is not None:
            host.home.set_notice("backup", failure)
        due.wait()


def _try_backup(store: Path) -> str | None:
    try:
        back_up_for_today(store)
    except (OSError, sqlite3.Error) as error:
        return f"This game session's backup failed: {error}."
    return None
