"""A store that is full, damaged, newer or older than this release."""

import os
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from support.server import eventually, tablerules
from tablerules.store import schema
from tablerules.store.database import StorageError
from tablerules.store.folder import STORE_NAME, open_store


def stop(server):
    server.process.terminate()
    assert server.process.wait(10) == 0


@pytest.fixture
def played(serve):
    """A stopped server that took a backup at session 2, and was played on afterwards."""
    server = serve("pathfinder-cards")
    server.gm.do("add", name="Ada")
    server.gm.do("new-session")
    eventually(lambda: list(server.data.glob("backups/*.sqlite3")))
    server.gm.do("add", name="Orc")
    stop(server)
    return server


DAMAGE = {
    "header": lambda saved: b"not a database" + saved[14:],
    "middle": lambda saved: saved[:8192] + b"\xff" * 8192 + saved[16384:],
    "cut short": lambda saved: saved[: len(saved) // 2],
    "emptied": lambda saved: b"",
}


def test_a_damaged_store_is_left_alone_and_the_backup_is_offered(played):
    store = played.data / STORE_NAME
    saved = store.read_bytes()
    for damage in DAMAGE.values():
        store.write_bytes(damage(saved))
        with pytest.raises(StorageError, match=r"is damaged.*tablerules restore"):
            open_store(played.data).__enter__()
        assert store.read_bytes() == damage(saved)

    store.write_bytes(DAMAGE["middle"](saved))
    assert "is damaged" in tablerules("serve", "--data", played.data, "--port", 0).stderr
    assert tablerules("restore", "--data", played.data).returncode == 0
    (kept,) = played.data.glob(f"replaced-*/{STORE_NAME}")
    assert kept.read_bytes() == DAMAGE["middle"](saved)
    view = played.start().gm.view
    assert (view["session"], [who["name"] for who in view["combatants"]]) == (2, ["Ada"])


def test_a_store_from_a_newer_release_is_refused_untouched(tmp_path):
    with open_store(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION + 1}")
    before = (tmp_path / STORE_NAME).read_bytes()
    with pytest.raises(StorageError, match="newer tablerules"):
        open_store(tmp_path).__enter__()
    assert (tmp_path / STORE_NAME).read_bytes() == before


def test_a_migration_is_preceded_by_a_backup_and_a_failed_one_changes_nothing(tmp_path, request):
    with open_store(tmp_path) as store:
        store.set_setting("colour", "red")
    schema.MIGRATIONS.append("UPDATE settings SET value = 'blue'; DROP TABLE no_such_table")
    request.addfinalizer(schema.MIGRATIONS.pop)
    with pytest.raises(StorageError):
        open_store(tmp_path).__enter__()
    schema.MIGRATIONS[-1] = "UPDATE settings SET value = value || ', migrated'"
    with open_store(tmp_path) as store:
        assert store.setting("colour") == "red, migrated"
    with closing(
        sqlite3.connect(tmp_path / f"backups/format-{schema.FORMAT_VERSION}.sqlite3")
    ) as db:
        assert db.execute("SELECT value FROM settings").fetchall() == [("red",)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_refuses_the_command_says_so_and_recovers(serve):
    server = serve("pathfinder-cards")
    process, before = psutil.Process(server.process.pid), server.gm.view
    _, unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited))
    response = server.gm.send("add", id="1", name="Ada")
    assert response.status_code == 503
    assert "could not be saved" in response.json()["error"]["message"]
    assert server.gm.view == before

    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    server.gm.do("add", id="1", name="Ada")
    assert [who["name"] for who in server.restart().gm.view["combatants"]] == ["Ada"]


def test_a_read_only_store_refuses_the_write_and_recovers(tmp_path):
    with open_store(tmp_path) as store:
        # Permissions do not bind a file that is already open, nor root, so SQLite is told instead.
        store.database._writer.execute("PRAGMA query_only = ON")
        with pytest.raises(StorageError, match=r"could not be saved.*readonly"):
            store.set_setting("colour", "red")
        store.database._writer.execute("PRAGMA query_only = OFF")
        store.set_setting("colour", "blue")
        assert store.setting("colour") == "blue"


def test_a_folder_that_cannot_be_made_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="cannot hold the game"):
        open_store(tmp_path / "file" / "data").__enter__()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_the_data_folder_is_private(played):
    played.start()
    shared = [
        path for path in [played.data, *played.data.rglob("*")] if path.stat().st_mode & 0o077
    ]
    assert shared == []
