"""Counting who acted when. The counts do not grow with the number of fights."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tablerules.api.combatants import Combatant
from tablerules.api.findings import Tally
from tablerules.api.slots import Slot


class Answer(NamedTuple):
    """A question that a rule asked, and the choice that was taken; None for one at random."""

    question: str
    choice: str | None


class Batch:
    """What happened in some fights, by combatant id. Batches are independent of each other."""

    def __init__(self, combatants: Sequence[Combatant]) -> None:
        self._sides = {who.id: who.side for who in combatants}
        self.fights = 0
        self.rounds = 0
        self.tallies: dict[str, Tally] = {}
        """Each rule's own counts."""
        self.answers: dict[tuple[str, str], Answer] = {}
        """The first example of each rule's each way of being answered."""
        self.first = Counter[str]()
        self.opened = Counter[str]()
        """By side."""
        self.slots = Counter[str]()
        self.places = Counter[tuple[str, int]]()
        """Rounds in which they had each place."""
        self.waits = Counter[tuple[str, int]]()
        """Fights in which their longest wait had each length."""
        self.before = {each: Counter[str]() for each in self._sides}
        """Fights in which their first turn came before each other combatant's."""
        self.twice = {each: Counter[str]() for each in self._sides}
        """Fights in which they ever had two turns with none of each other combatant's between."""

    def add_fight(self, rounds: list[list[Slot]]) -> None:
        self.fights += 1
        self.rounds += len(rounds)
        turns: list[list[str]] = []
        for slots in rounds:
            self.slots.update([actor for slot in slots for actor in slot.actors])
            this_round = [slot.actors for slot in slots if slot.starts_turn and slot.actors]
            self.places.update(_places(this_round).items())
            turns += this_round
        if turns:
            self.first.update(turns[0])
            self.opened.update({self._sides[actor] for actor in turns[0]})
            self._add_turns(turns)

    def _add_turns(self, turns: list[list[str]]) -> None:
        yet_to_act = set(self._sides)
        latest = dict.fromkeys(self._sides, -1)
        longest: dict[str, int] = {}
        lapped: dict[str, set[str]] = {}
        for now, actors in enumerate(turns):
            earlier = [(actor, latest[actor]) for actor in actors]
            yet_to_act.difference_update(actors)
            for actor in actors:
                latest[actor] = now
            for actor, then in earlier:
                if then < 0:
                    self.before[actor].update(yet_to_act)
                else:
                    longest[actor] = max(longest.get(actor, 0), now - then - 1)
                    idle = [other for other, when in latest.items() if when < then]
                    lapped.setdefault(actor, set()).update(idle)
        self.waits.update(longest.items())
        for actor, others in lapped.items():
            self.twice[actor].update(others)


def _places(turns: list[list[str]]) -> dict[str, int]:
    """Number a round's first turns from 1. Those who act together share a place."""
    places: dict[str, int] = {}
    place = 1
    for actors in turns:
        known = len(places)
        for actor in actors:
            places.setdefault(actor, place)
        place += len(places) > known
    return places
