"""The conformance check: what every rule must do, whatever it is for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from tablerules.api.errors import CommandError
from tablerules.engine.catalog import Catalog, RuleClass
from tablerules.engine.declarations import hooks_implemented
from tablerules.loading.plugins import built_in_rules
from tablerules.loading.problems import LoadError
from tablerules.testing.improvising import Examples, Improviser
from tablerules.testing.leaks import find_leaks
from tablerules.testing.replaying import Sit, replay
from tablerules.testing.sitting import Sitting
from tablerules.testing.table import TestTable, catalog_with

_FEWEST_PLAYS, _MOST_PLAYS = 2, 16


class NonConforming(AssertionError):
    """A rule failed the check. `faults` has the first fault of each part that failed."""

    def __init__(self, rule: str, faults: Mapping[str, str]) -> None:
        self.faults = dict(faults)
        lines = [f"- {part}: {fault}" for part, fault in faults.items()]
        super().__init__("\n".join([f"the rule `{rule}` does not conform:", *lines]))


def check_rule(
    name: str,
    rule: RuleClass | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    beside: Iterable[str] = (),
    examples: Examples | None = None,
    skip: Iterable[str] = (),
) -> None:
    """Play made-up fights with a rule, and raise `NonConforming` if it breaks a promise.

    Pass the class as `rule` if it is not installed. `beside` names other rules to switch on.
    `examples` gives, by verb, arguments that cannot be guessed. `skip` names parts to leave out.
    """
    __tracebackhide__ = True
    plugins = {name: rule} if rule else None
    ruleset = dict.fromkeys(beside) | {name: dict(options or {})}
    check = _Check(name, plugins, examples or {})
    check.run(_under_each_order(ruleset, plugins))
    for part in skip:
        check.faults.pop(part, None)
    if check.faults:
        raise NonConforming(name, check.faults) from check.crash


@dataclass
class _Check:
    name: str
    plugins: Mapping[str, RuleClass] | None
    examples: Examples
    faults: dict[str, str] = field(default_factory=dict)
    crash: Exception | None = None
    plays: dict[Improviser, Sit] = field(default_factory=dict)
    """Those that ran to their end, each with the way to set up its table again."""

    def run(self, rulesets: Mapping[str, Mapping[str, Any]]) -> None:
        fewest = max(len(rulesets), _FEWEST_PLAYS)
        for seed, (where, rules) in enumerate(cycle(rulesets.items())):
            # A command that has not worked yet may only need other luck.
            if seed >= fewest and (self.crash or seed >= _MOST_PLAYS or not self._never_used()):
                break
            self._play(where, rules, seed)
        if self.crash is None and (unused := self._never_used()):
            self.faults["commands"] = self._explain_unused(unused[0])
        if self.plays:
            fullest = min(self.plays, key=lambda play: len(play.unused))
            self.faults = replay(fullest.moments, self.plays[fullest]) | self.faults

    def _play(self, where: str, rules: Mapping[str, Any], seed: int) -> None:
        def sit() -> Sitting:
            return Sitting(TestTable(rules, plugins=self.plugins, seed=seed))

        with closing(sit()) as sitting:
            play = Improviser(sitting, self.name, self.examples, seed)
            try:
                play.play()
            except (CommandError, AssertionError) as error:
                self.crash = self.crash or error
                self.faults.setdefault("play", f"{where}, at {play.latest}: {error}")
                return
        self.plays[play] = sit
        if leak := next(find_leaks(play.moments, play.refusals), None):
            self.faults.setdefault("secrets", f"{where}, {leak}")

    def _never_used(self) -> list[str]:
        return sorted(set.intersection(*(play.unused for play in self.plays)))

    def _explain_unused(self, command: str) -> str:
        refusals = (refusal for play in self.plays for refusal in play.refusals)
        reasons = Counter(why for move, why in refusals if move.command == command)
        return (
            f"`{command}` was always refused, most often with {reasons.most_common(1)[0][0]!r}."
            f" Give arguments that work: examples={{{command.partition('.')[2]!r}: [{{...}}]}}"
        )


def _under_each_order(
    ruleset: dict[str, Any], plugins: Mapping[str, RuleClass] | None
) -> dict[str, dict[str, Any]]:
    """Return the ruleset as it is and with each built-in turn order, if the rule accepts that."""
    candidates = {"with no other turn order": ruleset}
    for order in _turn_orders(catalog_with(None)):
        candidates[f"under `{order}`"] = {order: None} | ruleset
    accepted, refusals = {}, []
    for where, rules in candidates.items():
        try:
            with closing(TestTable(rules, plugins=plugins)) as table:
                accepted[tuple(sorted(table.view["ruleset"]["rules"]))] = where, rules
        except LoadError as refusal:
            refusals.append(refusal)
    if not accepted:
        raise refusals[0]
    return dict(accepted.values())


def _turn_orders(catalog: Catalog) -> list[str]:
    built_in = catalog.usable(built_in_rules())
    return [name for name, rule in built_in if "plan_round" in hooks_implemented(rule)]
