"""The data folder: private to its user, open in one process at a time, and checked before use."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tablerules.store.backups import back_up, backups_of, read_only
from tablerules.store.database import Database, Offload, StorageError, damaged
from tablerules.store.schema import MIGRATIONS
from tablerules.store.store import Store

STORE_NAME = "tables.sqlite3"


@contextmanager
def locked(folder: Path) -> Iterator[Path]:
    """Hold the folder against other processes, and yield the path of its store."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=0, mode=0o600))
        except Timeout:
            raise StorageError(
                f"Another tablerules is using {folder}; stop it, or choose a folder with --data."
            ) from None
        except OSError as error:
            raise _unusable(folder, error) from None
        yield folder / STORE_NAME


@contextmanager
def open_store(folder: Path, offload: Offload = lambda commit: commit()) -> Iterator[Store]:
    with locked(folder) as path:
        try:
            if path.exists() and path.stat().st_size:
                version = inspect(path)
                if 0 < version < len(MIGRATIONS):
                    back_up(path, f"format-{version}")
            elif backups_of(path):
                raise damaged(path, "it is empty or missing")
            else:
                # It holds tokens. SQLite gives its journal the same permissions.
                path.touch(mode=0o600)
        except (OSError, sqlite3.Error) as error:
            raise _unusable(folder, error) from None
        with closing(Database(path, offload)) as database:
            yield Store(database)


def inspect(path: Path) -> int:
    """Return a store's format version, or refuse it, without writing to it."""
    try:
        with closing(read_only(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StorageError(f"{path} was saved by a newer tablerules; upgrade to open it.")
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise StorageError(f"{path} cannot be opened: {error}.") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
    return int(version)


def _unusable(folder: Path, error: Exception) -> StorageError:
    return StorageError(f"{folder} cannot hold the game: {getattr(error, 'strerror', error)}.")
