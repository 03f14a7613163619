"""Automatic copies of the store, and putting one back."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

KEPT_DAYS = 7


def backups_of(store: Path) -> list[Path]:
    """Return the copies, newest first."""
    copies = (store.parent / "backups").glob("*.sqlite3")
    return sorted(copies, key=lambda copy: copy.stat().st_mtime_ns, reverse=True)


def back_up(store: Path, name: str) -> None:
    """Copy the store, which may be in use, to `backups/NAME.sqlite3`."""
    folder = store.parent / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    # An earlier copy is replaced only by a whole one, and VACUUM fails on a damaged store.
    partial = folder / "unfinished"
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(read_only(store)) as source:
            source.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(folder / f"{name}.sqlite3")
    finally:
        partial.unlink(missing_ok=True)


def back_up_for_today(store: Path) -> None:
    back_up(store, f"session-{datetime.now():%Y-%m-%d}")
    daily = [copy for copy in backups_of(store) if copy.name.startswith("session-")]
    for old in daily[KEPT_DAYS:]:
        old.unlink()


def restore(store: Path, backup: Path) -> Path:
    """Put a copy in the store's place, and return the folder to which the store was moved."""
    aside = store.parent / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    aside.mkdir(mode=0o700)
    copy = Path(shutil.copy(backup, aside / "incoming"))
    copy.chmod(0o600)
    for part in store.parent.glob(f"{store.name}*"):
        part.rename(aside / part.name)
    copy.rename(store)
    return aside


def read_only(store: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{store.resolve().as_uri()}?mode=ro", uri=True)
