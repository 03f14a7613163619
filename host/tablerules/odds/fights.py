"""Fights with nobody at the table: the engine's own flow, with no storage, log or views."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from inspect import signature
from typing import Any

from tablerules.api.chance import Chance
from tablerules.api.errors import CommandError, RuleFailed
from tablerules.api.prompts import Prompt
from tablerules.api.seats import GM
from tablerules.api.slots import Slot
from tablerules.engine import flow, roster
from tablerules.engine.catalog import Catalog
from tablerules.engine.engine import Engine, new_snapshot
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.host_commands import HostCommands
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.ruleset import Ruleset
from tablerules.engine.sight import Sight
from tablerules.odds.counts import Answer, Batch
from tablerules.odds.margins import BATCHES

Entry = Mapping[str, Any]
"""Checked arguments of `add`, with every field present."""


@dataclass(frozen=True)
class Trial:
    """One ruleset's part in a play-test. It is plain data, so that it can go to another process."""

    ruleset: Ruleset
    entries: Sequence[Entry]
    fights: int
    rounds: int
    seed: int


class Fights:
    """One batch of a trial. It has its own table and its own luck, wherever it is played."""

    def __init__(self, trial: Trial, catalog: Catalog, index: int = 0) -> None:
        def seat(host: HostCommands) -> None:
            roster.add(host.table, trial.entries, host.new_id)

        self._trial, self._index = trial, index
        # Every fight opens the same snapshot, so a stream must carry on and not start again.
        chance = cache(lambda stream: Chance(f"{index}:{stream}"))
        self._chooser = chance(f"{trial.seed}:answers")
        self._engine = Engine(str(trial.seed), catalog, lambda _: trial.ruleset, chance)
        empty = self._engine.play(new_snapshot(trial.ruleset), 0, GM, lambda _: None)
        self._opening = self._engine.play(empty.snapshot, 1, GM, seat).snapshot
        book = self.open()
        self._batch = Batch(book.table.combatants)
        self._tallying = [
            partial(opt_in(count, "tally"), self._batch.tallies.setdefault(rule.name, Counter()))
            for rule, count in book.implementers("tally_round")
        ]

    def open(self) -> Rulebook:
        """Return the rules, pointed at the table as it is before every fight."""
        book = self._engine.open(self._opening)
        book.table.write_log = lambda text, kind, to: None
        return book

    def play(self) -> Batch:
        """Play this batch's share of the fights."""
        with blaming_rules(self.open()):
            for _ in range(self._index, self._trial.fights, BATCHES):
                self._batch.add_fight(self._play_fight())
        return self._batch

    def _play_fight(self) -> list[list[Slot]]:
        book = self.open()
        fight = flow.start_fight(book.table)
        played: list[list[Slot]] = []
        while len(played) < self._trial.rounds:
            if played:
                flow.turn_round(book.table, fight)
            self._play_round(book)
            played.append(fight.finished)
            for count in self._tallying:
                count()
        return played

    def _play_round(self, book: Rulebook) -> None:
        turns = book.table.turns
        fight = turns.require_fight()
        for _ in range(flow.MOST_STEPS):
            if question := flow.settle(book, within_round=True):
                self._answer(*question)
            elif fight.round_over:
                return
            elif fight.current is not None:
                turns.end_slot()
            else:
                turns.end_round()
        raise RuleFailed("A round never ended: these rules need a command to move the fight on.")

    def _answer(self, rule: str, prompt: Prompt) -> None:
        if not prompt.choices:
            raise RuleFailed(f"The rule `{rule}` asked a question that has no choices.")
        at_random = prompt.in_play_test == "random"
        choice = self._chooser.draw([*prompt.choices]) if at_random else prompt.choices[0]
        example = Answer(prompt.text, None if at_random else choice.label)
        self._batch.answers.setdefault((rule, prompt.in_play_test), example)
        choice.then()


@contextmanager
def blaming_rules(book: Rulebook | None = None) -> Iterator[None]:
    """Turn whatever goes wrong into a sentence for the GM that names the rule."""
    try:
        yield
    except RuleCrashed as crash:
        raise RuleFailed(crash.detail) from crash
    except (Exception, SystemExit) as error:
        text = str(error) if isinstance(error, CommandError) else RuleCrashed(error).detail
        combatants = book.table.game.combatants if book else {}
        raise RuleFailed(Sight(GM, combatants).read(text)) from error


def opt_in(hook: Callable[..., Any], *offered: str) -> Callable[..., Any]:
    """Wrap a rule's hook to take all that is offered, in order, and pass on what it names."""
    wanted = [(name, n) for n, name in enumerate(offered) if name in signature(hook).parameters]
    return lambda *values: hook(**{name: values[n] for name, n in wanted})
