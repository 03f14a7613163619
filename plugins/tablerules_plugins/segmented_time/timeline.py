"""Laying everyone's steps out as the slots of one round."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tablerules import Combatant, Slot, Table
from tablerules_plugins.segmented_time.turn import Step, Turn


class Moment(NamedTuple):
    """Sorts as a round runs. Steps with the same moment, a group's, share a slot."""

    minus_count: int
    is_spell: bool
    rank: int
    """Where the actor stands in the initiative order."""
    is_new: bool = True
    """False for what was carried over."""
    attack: int = 0
    owner: str = ""
    part: str = ""


class Timeline:
    """Works out one round from the order's slots and the turns that are under way."""

    def __init__(self, table: Table, under_way: Mapping[str, list[Turn]], length: int) -> None:
        self._table = table
        self._under_way = under_way
        self._length = length
        self._moments: dict[Moment, list[tuple[Combatant, Step, Slot | None]]] = defaultdict(list)

    def lay_out(
        self, planned: list[Slot], new_turn: Callable[[Combatant, str, int], Turn]
    ) -> list[Slot]:
        """Return the round's slots. `new_turn` makes a turn from its actor, part and count."""
        ranks: dict[str, int] = {}
        unowned: list[tuple[Moment, Slot]] = []
        count = self._length
        for rank, slot in enumerate(planned):
            count = count if slot.count is None else max(1, slot.count)
            if not slot.actors:
                unowned.append((Moment(-count, False, rank), slot))
            for actor in slot.actors:
                ranks.setdefault(actor, rank)
                turns = self._under_way.get(actor, [])
                if not any(turn.part == slot.part for turn in turns):
                    who, start = self._table[actor], max(1, min([count, *self._busy_until(turns)]))
                    self._add(who, new_turn(who, slot.part, start), rank, slot)
        origins = {(actor, slot.part): slot for slot in planned for actor in slot.actors}
        for actor, turns in self._under_way.items():
            for turn in () if self._table[actor].defeated else turns:
                rank = ranks.get(actor, len(planned))
                self._add(self._table[actor], turn, rank, origins.get((actor, turn.part)))
        slots = [(moment, self._slot(moment)) for moment in self._moments]
        return [slot for _, slot in sorted(slots + unowned, key=lambda entry: entry[0])]

    def _add(self, who: Combatant, turn: Turn, rank: int, origin: Slot | None) -> None:
        for step in turn.steps:
            if step.status != "lost" and (count := self._count_of(turn, step)) >= 1:
                is_spell = step.doing == "spell"
                owner = who.id if is_spell else who.place_key
                moment = Moment(
                    -count, is_spell, rank, not turn.carried, step.attack, owner, step.part
                )
                self._moments[moment].append((who, step, origin))

    def _slot(self, moment: Moment) -> Slot:
        sharing = self._moments[moment]
        # A shared slot becomes a move or a spell only when nobody in sight is left attacking.
        _, step, origin = min(sharing, key=lambda e: (e[0].hidden, e[1].doing != "attack"))
        actors = [who.id for who, _, _ in sharing]
        slot = Slot(actors, step.label, -moment.minus_count, step.kind, step.part, False)
        if origin is not None:
            slot.face_down = origin.face_down
            if origin.part == step.part:
                slot.starts_turn = origin.starts_turn
                slot.label = origin.label if step.doing == "attack" else step.label
        return slot

    def _count_of(self, turn: Turn, step: Step) -> int:
        count = turn.in_round(step.count, self._length)
        # A carried spell is the last event of its count, and its caster's turn needs one after it.
        if turn.carried and step.doing == "spell":
            # But it cannot go off before it is cast.
            is_cast = all(other.doing != "casting" for other in turn.steps)
            return max(2, count) if is_cast else count
        return count

    def _busy_until(self, turns: list[Turn]) -> Iterator[int]:
        """Yield the counts that a new turn must wait for.

        A step that was lost counts too, or the turn could jump back to a count that has passed.
        """
        for turn in turns:
            if turn.carried:
                yield from (self._count_of(turn, s) - (s.doing == "spell") for s in turn.steps)
