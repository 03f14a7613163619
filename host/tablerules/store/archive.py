"""All that is stored for one table, taken out of a store or put into one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, structs

from tablerules.api.errors import Refused, did_you_mean
from tablerules.api.seats import Role
from tablerules.store.backups import read_only
from tablerules.store.database import StorageError
from tablerules.store.store import UNDO_STEPS, Head, Store

Count = Annotated[int, Meta(ge=0, le=10**10)]
Word = Annotated[str, Meta(min_length=1, max_length=200)]


class ArchivedStep(Struct):
    label: str
    snapshot: bytes
    """Compressed with zlib."""


class ArchivedLog(Struct):
    rev: Count
    entries: Raw


class ArchivedReceipt(Struct):
    sender: Word
    command_id: str
    digest: bytes
    rev: Count
    result: Raw


class ArchivedSeat(Struct):
    token: str
    role: Role
    combatant: Word | None


class ArchivedDocument(Struct):
    kind: Word
    name: Word
    body: Raw


class Archive(Struct):
    name: Word
    seed: Annotated[str, Meta(min_length=1, max_length=5000)]
    rev: Count
    played_at: Count
    step: Count
    """Which of `steps` is the game as it stands. Those after it can be redone."""
    steps: Annotated[list[ArchivedStep], Meta(min_length=1, max_length=UNDO_STEPS + 1)]
    log: list[ArchivedLog]
    receipts: list[ArchivedReceipt]
    seats: list[ArchivedSeat]
    documents: list[ArchivedDocument]


class SavedTable:
    """One table at one moment, however the store is written to meanwhile."""

    def __init__(self, connection: sqlite3.Connection, head: Head) -> None:
        self._connection = connection
        self.head = head

    def archive(self) -> Archive:
        head = self.head
        receipts = self._rows("sender, command_id, digest, rev, result", "receipts", "rev")
        seats = self._rows("token, role, combatant", "seats", "rowid")
        documents = self._rows("kind, name, body", "documents", "kind, name")
        return Archive(
            name=head.name,
            seed=head.seed,
            rev=head.rev,
            played_at=head.played_at,
            step=head.step - head.first_step,
            steps=[ArchivedStep(*row) for row in self._rows("label, snapshot", "steps", "step")],
            log=self.log(),
            receipts=[ArchivedReceipt(s, c, d, rev, Raw(r)) for s, c, d, rev, r in receipts],
            seats=[ArchivedSeat(*row) for row in seats],
            documents=[ArchivedDocument(kind, name, Raw(body)) for kind, name, body in documents],
        )

    def log(self) -> list[ArchivedLog]:
        return [ArchivedLog(rev, Raw(e)) for rev, e in self._rows("rev, entries", "log", "rev")]

    def current_step(self) -> ArchivedStep:
        query = "SELECT label, snapshot FROM steps WHERE table_id = ? AND step = ?"
        return ArchivedStep(
            *self._connection.execute(query, (self.head.id, self.head.step)).fetchone()
        )

    def _rows(self, columns: str, table: str, order: str) -> list[Any]:
        query = f"SELECT {columns} FROM {table} WHERE table_id = ? ORDER BY {order}"
        return self._connection.execute(query, (self.head.id,)).fetchall()


@contextmanager
def saved_table(store: Path, name: str | None, *, named_by: str = "") -> Iterator[SavedTable]:
    """Open a table to read, even while a server plays it. With no name, a setting names it."""
    try:
        with closing(read_only(store)) as connection:
            connection.execute("BEGIN")
            rows = connection.execute("SELECT * FROM tables")
            heads = {head.name: head for head in (Head(*row) for row in rows)}
            name = name or dict(connection.execute("SELECT * FROM settings")).get(named_by, "")
            if name not in heads:
                raise Refused(f"{store.parent} has no table `{name}`{did_you_mean(name, heads)}")
            yield SavedTable(connection, heads[name])
    except sqlite3.Error as error:
        raise StorageError(f"{store} cannot be read: {error}.") from None


def add_table(store: Store, archive: Archive) -> None:
    """Store an archive as a new table, whole or not at all."""
    last_step = len(archive.steps) - 1
    head = Head(store.new_table_id(), archive.name, archive.seed, archive.rev, archive.step)
    head = structs.replace(head, last_step=last_step, played_at=archive.played_at)

    def statements(db: sqlite3.Connection) -> None:
        def insert(table: str, rows: list[tuple[Any, ...]]) -> None:
            for row in rows:
                values = [bytes(value) if isinstance(value, Raw) else value for value in row]
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", values)

        insert("tables", [structs.astuple(head)])
        insert("steps", [(head.id, n, s.label, s.snapshot) for n, s in enumerate(archive.steps)])
        insert("seats", [(s.token, head.id, s.role, s.combatant) for s in archive.seats])
        for table in ("log", "receipts", "documents"):
            insert(table, [(head.id, *structs.astuple(row)) for row in getattr(archive, table)])

    store.database.write(statements)
