"""A running server, from taking the port to a clean stop."""

import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import gevent
from gevent.threadpool import ThreadPool

from tablerules.api.seats import GM
from tablerules.engine.catalog import Catalog
from tablerules.hosting.host import Host
from tablerules.hosting.opening import open_home_table
from tablerules.hosting.sources import ruleset_source
from tablerules.loading.party import PartyFile
from tablerules.loading.rulesets import LoadedRuleset
from tablerules.server import listening
from tablerules.server.app import create_app
from tablerules.server.backing_up import back_up_forever
from tablerules.server.rooms import Rooms
from tablerules.server.ruleset_watch import RulesetWatch
from tablerules.store.folder import STORE_NAME, open_store


@dataclass(frozen=True)
class Settings:
    catalog: Catalog
    rule_files: Sequence[Path]
    ruleset: LoadedRuleset | None
    party_files: Sequence[PartyFile]
    data: Path
    table: str | None
    seed: str | None
    port: int
    lan: bool
    certificate: Path | None
    key: Path | None
    public_url: str | None


def run(settings: Settings, ready: Callable[[dict[str, str]], None]) -> None:
    """Serve until interrupted. gevent must have patched `threading` already."""
    # While a thread reads a large file, a command waits this long after each system call.
    sys.setswitchinterval(0.0002)
    tls = (
        listening.tls_context(settings.certificate, settings.key) if settings.certificate else None
    )
    with (
        open_store(settings.data, ThreadPool(1).apply) as store,
        closing(listening.listen(settings.port, lan=settings.lan)) as listener,
    ):
        scheme, port = "https" if tls else "http", listener.getsockname()[1]
        local_url = f"{scheme}://127.0.0.1:{port}"
        host = Host(store, settings.catalog)
        host.url = f"{scheme}://{listening.lan_address()}:{port}" if settings.lan else local_url
        if settings.public_url:
            host.url = settings.public_url.rstrip("/")
        table = open_home_table(
            host, settings.table, settings.ruleset, settings.party_files, settings.seed
        )
        rooms = Rooms(host)
        rooms.lan = settings.lan or bool(settings.public_url)
        rooms.rule_files = settings.rule_files
        rooms.of(table)
        chores: list[gevent.Greenlet[..., None]] = [
            gevent.spawn(rooms.beat_forever),
            gevent.spawn(back_up_forever, host, settings.data / STORE_NAME),
        ]
        if source := ruleset_source(table):
            rooms.watch = RulesetWatch(table, source)
            chores.append(gevent.spawn(rooms.watch.watch_forever))
        server = listening.start(create_app(rooms), listener, tls)
        gc.freeze()

        token = table.token_of(GM) or ""
        gm_address = host.url if settings.public_url else local_url
        ready({"url": local_url, "gm_token": token, "gm_url": f"{gm_address}/#{token}"})
        listening.wait_for_stop()
        gevent.killall(chores)
        server.stop(timeout=0.1)
