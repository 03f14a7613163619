"""What a command asks a live table to store."""

from typing import Any

from msgspec import Struct, field

from tablerules.api.seats import Seat
from tablerules.engine.log import Entry


class Change(Struct):
    result: dict[str, Any] = field(default_factory=dict)
    snapshot: bytes | None = None
    """The game afterwards: a new undoable step, unless `to_step` says which stored one it is."""
    to_step: int | None = None
    label: str = ""
    entries: list[Entry] = field(default_factory=list)
    seats: dict[str, Seat | None] = field(default_factory=dict)
    """By token. None revokes."""
    documents: dict[tuple[str, str], bytes | None] = field(default_factory=dict)
    """By kind and name. They are outside the game, so undo leaves them alone. None deletes."""

    @property
    def is_empty(self) -> bool:
        return not (self.snapshot or self.entries or self.seats or self.documents)
