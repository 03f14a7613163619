"""What one seat may know. Every secret is kept or let through here."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tablerules.api.combatants import MENTION_END, MENTION_START, Combatant
from tablerules.api.seats import Seat
from tablerules.api.slots import Slot
from tablerules.api.widgets import Audience

_MENTION = re.compile(f"{MENTION_START}([^{MENTION_END}]*){MENTION_END}('s)?")


class Unseen(Exception):
    """The text is about somebody whom the seat cannot see."""


class Sight:
    """One seat's knowledge of one roster."""

    def __init__(self, seat: Seat, combatants: Mapping[str, Combatant]) -> None:
        self.seat = seat
        self.is_gm = seat.is_gm
        self._combatants = combatants

    def sees(self, who: Combatant) -> bool:
        return self.is_gm or not who.hidden or who.id == self.seat.combatant

    def controls(self, who: Combatant | None) -> bool:
        """Whether the seat answers for `who`, and so knows their own secrets."""
        return self.is_gm or (who is not None and who.id == self.seat.combatant)

    def audiences(self, owner: Combatant | None) -> tuple[Audience, ...]:
        """Return the audiences that the seat belongs to, for something on `owner`."""
        if self.is_gm:
            return (Audience.EVERYONE, Audience.OWNER, Audience.GM)
        return (Audience.EVERYONE, Audience.OWNER) if self.controls(owner) else (Audience.EVERYONE,)

    def roster(self) -> list[Combatant]:
        return [who for who in self._combatants.values() if self.sees(who)]

    def among(self, ids: Iterable[str]) -> list[Combatant]:
        """Return those of `ids` who are at the table and in sight."""
        known = self._combatants
        return [who for each in ids if (who := known.get(each)) and self.sees(who)]

    def actors_in(self, slot: Slot) -> list[Combatant] | None:
        """Return the slot's actors that are in sight, or None if the slot itself is a secret."""
        if slot.face_down:
            return None
        actors = self.among(slot.actors)
        return actors if actors or not slot.actors else None

    def name_of(self, who: Combatant) -> str:
        return who.name if self.is_gm else who.shown_name

    def group_of(self, who: Combatant) -> str | None:
        # "Old woman" of the group "Vampires" would be no disguise.
        return who.group if self.is_gm or not who.alias else None

    def name_together(self, several: list[Combatant]) -> str:
        """Name combatants by the group that they share, or else one by one."""
        if len(several) == 1:
            return self.name_of(several[0])
        groups = {self.group_of(who) for who in several}
        shared = groups.pop() if len(groups) == 1 else None
        return shared or ", ".join(self.name_of(who) for who in several)

    def read(self, text: str) -> str:
        """Put names in place of mentions, or raise `Unseen`."""
        return _MENTION.sub(self._name_mention, text) if MENTION_START in text else text

    def read_all(self, value: Any) -> Any:
        """`read` every string in a JSON value."""
        if isinstance(value, str):
            return self.read(value)
        if isinstance(value, Mapping):
            return {key: self.read_all(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self.read_all(inner) for inner in value]
        return value

    def read_or(self, value: Any, otherwise: Any) -> Any:
        try:
            return self.read_all(value)
        except Unseen:
            return otherwise

    def _name_mention(self, match: re.Match[str]) -> str:
        ids, possessive = match[1].split(","), match[2] or ""
        seen = self.among(ids)
        if not seen:
            if any(each in self._combatants for each in ids):
                raise Unseen
            return f"someone{possessive}"
        name = self.name_together(seen)
        plural = len(seen) > 1 and name.endswith("s")
        return name + (possessive[:1] if plural else possessive)


def mentioned_in(text: str) -> list[str]:
    return [each for match in _MENTION.finditer(text) for each in match[1].split(",")]
