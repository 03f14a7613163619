"""Who is asking."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "watcher", "guest"]


class Seat(Struct, frozen=True):
    """One token's standing at one table. A guest is a watcher who may claim a character."""

    role: Role
    combatant: str | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Seat("gm")
ONLOOKER = Seat("watcher")
