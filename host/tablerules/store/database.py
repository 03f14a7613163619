"""One SQLite file, in which every write is synced to disk before it returns."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tablerules.api.errors import CommandError
from tablerules.store.backups import backups_of
from tablerules.store.schema import MIGRATIONS

Offload = Callable[[Callable[[], None]], object]


class StorageError(CommandError):
    """The store cannot be opened, read or written."""

    code = "storage"
    status = 503


def damaged(path: Path | None, how: str) -> StorageError:
    backups = backups_of(path) if path else []
    remedy = "There is no backup of it; choose another folder with --data."
    if backups:
        remedy = (
            f"To go back to {backups[0].name}: tablerules restore --data {backups[0].parents[1]}"
        )
    return StorageError(f"{path} is damaged ({how}), and has been left as it is. {remedy}")


@dataclass
class _Write:
    statements: Callable[[sqlite3.Connection], None]
    done: bool = False
    error: Exception | None = None


class Database:
    """Writes that arrive during one sync share the next, so busy tables do not queue for the disk.

    `offload` runs the sync. A server passes a thread pool's, to keep serving meanwhile.
    """

    def __init__(self, path: Path | None, offload: Offload = lambda commit: commit()) -> None:
        self.path = path
        self._offload = offload
        self._waiting: list[_Write] = []
        self._lock = threading.Lock()
        self._writer = self._reader = _connect(path)
        try:
            self._prepare(path)
        except BaseException:
            self._writer.close()
            raise
        if path is not None:
            # A second connection never sees a write that is still being synced.
            self._reader = _connect(path)

    def read(self, query: str, *parameters: Any) -> Sequence[Any]:
        try:
            return self._reader.execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            raise StorageError(f"The saved game cannot be read: {error}.") from error

    def write(self, statements: Callable[[sqlite3.Connection], None]) -> None:
        """Run the statements in a transaction, and return once it is on disk."""
        write = _Write(statements)
        self._waiting.append(write)
        with self._lock:
            if not write.done:
                batch, self._waiting = self._waiting, []
                self._commit(batch)
        if write.error is not None:
            reason = f"That could not be saved, so it was not done: {write.error}."
            raise StorageError(reason) from write.error

    def close(self) -> None:
        with self._lock:
            self._reader.close()
            self._writer.close()

    def _commit(self, batch: list[_Write]) -> None:
        failures: list[Exception] = []

        def commit() -> None:
            # Handed back and not raised, since a thread pool prints what its tasks raise.
            try:
                self._writer.commit()
            except sqlite3.Error as error:
                failures.append(error)

        try:
            self._writer.execute("BEGIN IMMEDIATE")
            for write in batch:
                write.statements(self._writer)
            self._offload(commit)
        except Exception as error:
            failures.append(error)
        for write in batch:
            write.done, write.error = True, next(iter(failures), None)
        if failures:
            with suppress(sqlite3.Error):
                self._writer.rollback()

    def _prepare(self, path: Path | None) -> None:
        try:
            (version,) = self._writer.execute("PRAGMA user_version").fetchone()
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")
            # Every table waits for a checkpoint, so they are kept short.
            self._writer.execute("PRAGMA wal_autocheckpoint = 250")
            # On macOS an ordinary sync stops at the drive's cache.
            self._writer.execute("PRAGMA fullfsync = ON")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._writer.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")
        except sqlite3.Error as error:
            raise StorageError(f"{path} cannot be opened: {error}.") from error


def _connect(path: Path | None) -> sqlite3.Connection:
    try:
        return sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be opened: {error}.") from error
