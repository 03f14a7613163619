"""The base of turn orders in which everyone keeps a count, from cards or from dice."""

from dataclasses import dataclass, field
from typing import TypeVar

from tablerules import Combatant, Place, Rule, Slot, Table, hook

# How far ahead of another a place is put: less than any gap that a deal or a roll leaves.
_JUST_AHEAD = 1e-7


@dataclass
class Position:
    count: int
    rank: float
    """Lower goes first. `CountedOrder.rank` gives the one for a count."""
    label: str
    as_dealt: bool = True
    """False once a rule has moved it."""
    provisional: bool = False
    """Its holder has still to choose, so the count is nobody's initiative."""


@dataclass
class Standings:
    positions: dict[str, list[Position]] = field(default_factory=dict)
    """By `Place.key`. A group's member who has left its place is under their own id."""


StandingsT = TypeVar("StandingsT", bound=Standings)


def nearest_counted_slot(table: Table, who: Combatant) -> Slot | None:
    """Return the slot whose count is the present one for `who`: the next, or else the latest.

    Hidden combatants' slots are passed over, since a count taken from one would give it away.
    """
    turns = table.turns
    coming = [turns.current, *turns.upcoming] if turns.current else turns.upcoming
    for slot in [*coming, *reversed(turns.finished)]:
        in_sight = not slot.face_down and ((who.hidden and not who.pc) or not turns.is_secret(slot))
        if in_sight and slot.count is not None:
            return slot
    return None


class CountedOrder(Rule[StandingsT]):
    """Keeps each place's position until the order expires, and lets other rules move one.

    A subclass implements `take_positions`. Other rules find it with `table.rule(CountedOrder)`.
    """

    provides = ("counts",)

    @property
    def counts_down(self) -> bool:
        """Whether the highest count goes first."""
        return True

    def take_positions(self, places: list[Place]) -> None:
        """Deal or roll for these places, and put each in `state.positions`."""
        raise NotImplementedError

    def rank(self, count: int, tie: float) -> float:
        """Return the rank on a count. On one count the lower `tie`, from 0 to 1, goes first."""
        return (-count if self.counts_down else count) + 0.1 + 0.8 * tie

    def standing(self) -> list[tuple[Place, Position, int]]:
        """Return the order, first to last, with which of its place's positions each is."""
        positions = self.state.positions
        order = []
        for whole in self.table.places():
            places = [whole]
            if whole.key != whole.members[0].id and any(who in positions for who in whole.ids):
                together = [who for who in whole.members if who.id not in positions]
                places = [Place(who.id, [who]) for who in whole.members if who.id in positions]
                places += [Place(whole.key, together)] if together else []
            for place in places:
                order += [(place, p, n) for n, p in enumerate(positions.get(place.key, ()))]
        order.sort(key=lambda entry: entry[1].rank)
        return order

    def move(self, key: str, count: int, before: Position | None, label: str = "") -> None:
        """Put a place on a count until the order expires: just ahead of `before`, or first."""
        rank = self.rank(count, 0) - 0.05 if before is None else before.rank
        ranks = [p.rank for held in self.state.positions.values() for p in held if p.rank < rank]
        rank = max(rank - _JUST_AHEAD, (rank + max(ranks, default=rank - 1)) / 2)
        self.put(key, Position(count, rank, label or str(count)))

    def move_before(self, who: Combatant, slot: Slot) -> None:
        """Put one combatant, alone, on a slot's count and just ahead of its actors."""
        count = slot.count or 0
        theirs = self.position_of(self.table[slot.actors[0]]) if slot.actors else None
        self.move(who.id, count, theirs if theirs and theirs.count == count else None)

    def position_of(self, who: Combatant) -> Position | None:
        """Return a combatant's first position: their own, or else their group's."""
        positions = self.state.positions
        held = positions.get(who.id) or positions.get(who.place_key)
        return held[0] if held else None

    def put(self, key: str, position: Position) -> None:
        """Replace a place's first position."""
        position.as_dealt = False
        self.state.positions.setdefault(key, [])[:1] = [position]
        self.turns.replan()

    @hook
    def plan_round(self) -> list[Slot]:
        positions = self.state.positions
        present = {key for who in self.table.combatants for key in (who.id, who.place_key)}
        for key in positions.keys() - present:
            del positions[key]
        if lacking := [place for place in self.table.places() if place.key not in positions]:
            self.take_positions(lacking)
        return [
            Slot(place.ids, position.label, position.count, part=f"turn-{n + 1}" if n else "turn")
            for place, position, n in self.standing()
        ]

    @hook
    def combatant_changed(self, who: Combatant, before: Combatant) -> None:
        if who.group != before.group:
            self.state.positions.pop(who.id, None)

    @hook
    def round_started(self) -> None:
        # Whoever was given no position sat out one round, even if the order lasts the fight.
        positions = self.state.positions
        for key in [key for key, held in positions.items() if not held]:
            del positions[key]

    @hook
    def order_expired(self) -> None:
        self.state.positions.clear()
