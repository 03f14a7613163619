"""The data folder: private to its user, and open in one process at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tablerules.store.database import Database, Offload, StorageError
from tablerules.store.store import Store

STORE_NAME = "tables.sqlite3"


@contextmanager
def open_store(folder: Path, offload: Offload = lambda commit: commit()) -> Iterator[Store]:
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=0, mode=0o600))
            path = folder / STORE_NAME
            if not path.exists():
                # It holds tokens. SQLite gives its journal the same permissions.
                path.touch(mode=0o600)
        except Timeout:
            raise StorageError(
                f"Another tablerules is using {folder}; stop it, or choose a folder with --data."
            ) from None
        except OSError as error:
            raise StorageError(f"{folder} cannot hold the game: {error.strerror}.") from None
        yield Store(stack.enter_context(closing(Database(path, offload))))
