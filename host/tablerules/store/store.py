"""What is kept for each table, and the one transaction that changes it."""

import sqlite3
import zlib

from msgspec import Struct, field, structs

from tablerules.api.seats import Seat
from tablerules.store.database import Database, damaged

UNDO_STEPS = 1000
RECEIPT_REVS = 10_000


class Head(Struct, frozen=True):
    """Where a table stands. Undo and redo move `step` between `first_step` and `last_step`."""

    id: int
    name: str
    seed: str
    rev: int = 0
    step: int = -1
    first_step: int = 0
    last_step: int = -1
    played_at: int = 0


class Step(Struct):
    label: str
    snapshot: bytes


class Receipt(Struct):
    """What a command with an id was, and what it was told."""

    sender: str
    command_id: str
    digest: bytes
    rev: int
    result: bytes


class Writes(Struct):
    """Everything that one change stores besides the head. None in a mapping deletes."""

    step: Step | None = None
    log: bytes | None = None
    receipt: Receipt | None = None
    seats: dict[str, Seat | None] = field(default_factory=dict)
    documents: dict[tuple[str, str], bytes | None] = field(default_factory=dict)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._read = database.read
        self._last_id: int = self._read("SELECT coalesce(max(id), 0) FROM tables")[0][0]

    def new_table_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def table_names(self) -> list[str]:
        return [name for (name,) in self._read("SELECT name FROM tables ORDER BY name")]

    def head(self, name: str) -> Head | None:
        rows = self._read("SELECT * FROM tables WHERE name = ?", name)
        return Head(*rows[0]) if rows else None

    def table_with_token(self, token: str) -> str | None:
        query = "SELECT name FROM seats JOIN tables ON id = table_id WHERE token = ?"
        return next((name for (name,) in self._read(query, token)), None)

    def seats(self, table_id: int) -> dict[str, Seat]:
        query = "SELECT token, role, combatant FROM seats WHERE table_id = ? ORDER BY rowid"
        return {token: Seat(role, who) for token, role, who in self._read(query, table_id)}

    def step(self, table_id: int, step: int) -> Step:
        query = "SELECT label, snapshot FROM steps WHERE table_id = ? AND step = ?"
        try:
            ((label, snapshot),) = self._read(query, table_id, step)
            return Step(label, zlib.decompress(snapshot))
        except (ValueError, zlib.error):
            raise damaged(self.database.path, "a saved step cannot be read") from None

    def log(self, table_id: int, from_rev: int, most: int) -> list[tuple[int, bytes]]:
        query = "SELECT rev, entries FROM log WHERE table_id = ? AND rev >= ? ORDER BY rev LIMIT ?"
        return list(self._read(query, table_id, from_rev, most))

    def receipt(self, table_id: int, sender: str, command_id: str) -> Receipt | None:
        query = "SELECT * FROM receipts WHERE table_id = ? AND sender = ? AND command_id = ?"
        rows = self._read(query, table_id, sender, command_id)
        return Receipt(*rows[0][1:]) if rows else None

    def document(self, table_id: int, kind: str, name: str) -> bytes | None:
        query = "SELECT body FROM documents WHERE table_id = ? AND kind = ? AND name = ?"
        return next((body for (body,) in self._read(query, table_id, kind, name)), None)

    def document_names(self, table_id: int, kind: str) -> list[str]:
        query = "SELECT name FROM documents WHERE table_id = ? AND kind = ? ORDER BY name"
        return [name for (name,) in self._read(query, table_id, kind)]

    def setting(self, name: str) -> str | None:
        rows = self._read("SELECT value FROM settings WHERE name = ?", name)
        return next((value for (value,) in rows), None)

    def set_setting(self, name: str, value: str) -> None:
        def statements(db: sqlite3.Connection) -> None:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

        if self.setting(name) != value:
            self.database.write(statements)

    def save(self, head: Head, writes: Writes) -> Head:
        """Store a change durably, and return the head that now stands."""
        if writes.step is not None:
            step = head.step + 1
            first = max(head.first_step, step - UNDO_STEPS)
            new_head = structs.replace(head, step=step, last_step=step, first_step=first)
        else:
            new_head = head

        def statements(db: sqlite3.Connection) -> None:
            _save_head(db, new_head)
            if writes.step is not None:
                _save_step(db, head, new_head, writes.step)
            _save_the_rest(db, new_head, writes)

        self.database.write(statements)
        return new_head


def _save_head(db: sqlite3.Connection, head: Head) -> None:
    db.execute(
        """INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE
        SET rev = ?4, step = ?5, first_step = ?6, last_step = ?7, played_at = ?8""",
        structs.astuple(head),
    )


def _save_step(db: sqlite3.Connection, old: Head, new: Head, step: Step) -> None:
    if old.last_step > old.step:
        db.execute("DELETE FROM steps WHERE table_id = ? AND step > ?", (old.id, old.step))
    if new.first_step > old.first_step:
        db.execute("DELETE FROM steps WHERE table_id = ? AND step < ?", (new.id, new.first_step))
    row = (new.id, new.step, step.label, _compress(step.snapshot))
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", row)


def _compress(snapshot: bytes) -> bytes:
    # With zlib's usual tables, clearing them takes longer than compressing a snapshot.
    compressor = zlib.compressobj(level=1, wbits=13, memLevel=5)
    return compressor.compress(snapshot) + compressor.flush()


def _save_the_rest(db: sqlite3.Connection, head: Head, writes: Writes) -> None:
    if writes.log is not None:
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (head.id, head.rev, writes.log))
    if writes.receipt is not None:
        row = (head.id, *structs.astuple(writes.receipt))
        db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?, ?, ?)", row)
    if head.rev % 1000 == 0:
        oldest = head.rev - RECEIPT_REVS
        db.execute("DELETE FROM receipts WHERE table_id = ? AND rev < ?", (head.id, oldest))
    for token, seat in writes.seats.items():
        db.execute("DELETE FROM seats WHERE token = ?", (token,))
        if seat is not None:
            seated = (token, head.id, seat.role, seat.combatant)
            db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", seated)
    for (kind, name), body in writes.documents.items():
        key = (head.id, kind, name)
        db.execute("DELETE FROM documents WHERE table_id = ? AND kind = ? AND name = ?", key)
        if body is not None:
            db.execute("INSERT INTO documents VALUES (?, ?, ?, ?)", (*key, body))
