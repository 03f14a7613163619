"""Fights with nobody at the table: the engine's own flow, with no storage, log or views."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from inspect import signature
from typing import Any, NamedTuple

from tablerules.api.chance import Chance
from tablerules.api.errors import RuleFailed
from tablerules.api.findings import Tally
from tablerules.api.seats import GM
from tablerules.api.slots import Slot
from tablerules.engine import flow, roster
from tablerules.engine.catalog import Catalog
from tablerules.engine.engine import Engine, new_snapshot
from tablerules.engine.host_commands import HostCommands
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.ruleset import Ruleset

Entry = Mapping[str, Any]
"""Checked arguments of `add`, with every field present."""


class Answer(NamedTuple):
    """A question that a rule asked, and the choice that was taken; None for one at random."""

    question: str
    choice: str | None


class Fights:
    """Plays the same combatants' fight again and again."""

    def __init__(
        self, ruleset: Ruleset, catalog: Catalog, entries: Sequence[Entry], seed: int
    ) -> None:
        self._ruleset = ruleset
        self._entries = entries
        # Every fight opens the same snapshot, so a stream must carry on and not start again.
        self._engine = Engine(str(seed), catalog, lambda _: ruleset, cache(Chance))
        self._chooser = Chance(f"{seed}:answers")
        self.answers: dict[tuple[str, str], Answer] = {}
        """The first example of each rule's each way of being answered."""
        self.new_table()

    def new_table(self) -> None:
        """Seat everyone afresh, so that what is dealt or rolled as they join is not always alike."""

        def seat(host: HostCommands) -> None:
            roster.add(host.table, self._entries, host.new_id)

        empty = self._engine.play(new_snapshot(self._ruleset), 0, GM, lambda _: None)
        self._opening = self._engine.play(empty.snapshot, 1, GM, seat).snapshot
        self._tallying = [
            (rule.name, opt_in(count, "tally"))
            for rule, count in self.open().implementers("tally_round")
        ]

    def open(self) -> Rulebook:
        """Return the rules, pointed at the table as it is before every fight."""
        book = self._engine.open(self._opening)
        book.table.write_log = lambda *_: None
        return book

    def play(self, rounds: int, tallies: dict[str, Tally]) -> list[list[Slot]]:
        """Play one fight, add to each rule's tally, and return each round's slots."""
        book = self.open()
        fight = flow.start_fight(book.table)
        played: list[list[Slot]] = []
        while len(played) < rounds:
            if played:
                flow.turn_round(book.table, fight)
            self._play_round(book)
            played.append(fight.finished)
            for name, count in self._tallying:
                count(tallies.setdefault(name, Counter()))
        return played

    def _play_round(self, book: Rulebook) -> None:
        turns = book.table.turns
        fight = turns.require_fight()
        for _ in range(flow.MOST_STEPS):
            flow.settle(book, within_round=True)
            if fight.round_over:
                return
            if fight.current is not None:
                turns.end_slot()
            elif not self._answer(book):
                turns.end_round()
        raise RuleFailed("A round never ended: these rules need a command to move the fight on.")

    def _answer(self, book: Rulebook) -> bool:
        """Answer the question that the table is waiting on; return False if there is none."""
        for rule, prompt in flow.open_prompts(book):
            if prompt.blocks:
                if not prompt.choices:
                    raise RuleFailed(f"The rule `{rule}` asked a question that has no choices.")
                at_random = prompt.in_play_test == "random"
                choice = self._chooser.draw([*prompt.choices]) if at_random else prompt.choices[0]
                example = Answer(prompt.text, None if at_random else choice.label)
                self.answers.setdefault((rule, prompt.in_play_test), example)
                choice.then()
                return True
        return False


def opt_in(hook: Callable[..., Any], *offered: str) -> Callable[..., Any]:
    """Wrap a rule's hook to take all that is offered, in order, and pass on what it names."""
    return partial(_call_with, hook, offered, set(signature(hook).parameters))


def _call_with(
    hook: Callable[..., Any], offered: Sequence[str], wanted: set[str], *values: object
) -> Any:
    return hook(**{name: v for name, v in zip(offered, values, strict=True) if name in wanted})
