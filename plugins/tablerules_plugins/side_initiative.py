"""One roll, and one shared turn, for each side."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from tablerules import (
    Audience,
    Button,
    Combatant,
    Rule,
    Slot,
    Widget,
    command,
    fields,
    hook,
    player_command,
)


@dataclass
class State:
    rolls: dict[str, list[int]] = field(default_factory=dict)
    """Each side's roll, and then its rerolls for ties."""


class SideInitiative(Rule[State]):
    """Each side rolls one unmodified die, highest first. Its members act in any order."""

    option_fields = {"die": fields.Whole("Faces on the die.", default=20, low=2, high=100)}

    @command(
        who=fields.Who("Anyone on the side."), total=fields.Whole("The roll.", low=1, high=100)
    )
    def set(self, who: Combatant, total: int) -> None:
        """Give a side the roll that it made at the real table, in a fight or before it starts."""
        self.state.rolls[_side_of(who)] = [total]
        self.table.log(f"The roll for {who}'s side is set to {total}", kind="rolled")
        self.turns.replan(from_the_top=True)

    @player_command(who=fields.Who())
    def done(self, who: Combatant) -> None:
        """End one member's turn, while the rest of their side carries on."""
        self.turns.require_turn(who)
        self.turns.end_slot(only=who)

    @hook
    def plan_round(self) -> list[Slot]:
        sides: dict[str, list[Combatant]] = defaultdict(list)
        for place in self.table.places():
            sides[_side_of(place.members[0])] += place.members
        rolls = self.state.rolls
        for side, members in sides.items():
            if side not in rolls:
                rolls[side] = [self._roll()]
                to = Audience.GM if all(who.hidden for who in members) else Audience.EVERYONE
                self.table.log(f"Initiative for {side}: {rolls[side][0]}", kind="rolled", to=to)
        slots = []
        for side in self._settle_ties(list(sides)):
            creatures = [who.id for who in sides[side] if not who.event]
            # An event row is nobody's ally to act among, so it follows its side.
            rows = [creatures, *([who.id] for who in sides[side] if who.event)]
            slots += [Slot(ids, side.capitalize(), rolls[side][0]) for ids in rows if ids]
        return slots

    @hook
    def order_expired(self) -> None:
        self.state.rolls.clear()

    @hook
    def widgets(self) -> Iterator[Widget]:
        # Players have Next, which ends only their own part of a shared turn.
        slot = self.turns.current
        if slot is not None and len(slot.actors) > 1:
            for actor in slot.actors:
                yield Button("done", "Done", "done", on=self.table[actor])

    def _roll(self) -> int:
        return self.chance.number(1, self.options["die"])

    def _settle_ties(self, sides: list[str]) -> list[str]:
        """Return the sides, first to last. A reroll settles only the tie that it is for."""
        rolls = self.state.rolls
        while True:
            order = sorted(sides, key=rolls.__getitem__, reverse=True)
            tied = [b for a, b in pairwise(order) if rolls[a][: len(rolls[b])] == rolls[b]]
            if not tied:
                return order
            for side in [side for side in sides if rolls[side] == rolls[tied[0]]]:
                rolls[side].append(self._roll())
                # The tie may be with a side that nobody has seen.
                text = f"A tie: {side} rerolled {rolls[side][-1]}"
                self.table.log(text, kind="rolled", to=Audience.GM)


def _side_of(who: Combatant) -> str:
    return who.side.casefold()
