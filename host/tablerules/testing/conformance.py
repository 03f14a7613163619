"""The conformance check: what every rule must do, whatever it is for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import cycle, islice, pairwise
from typing import Any

from tablerules.api.errors import CommandError
from tablerules.engine.catalog import Catalog, RuleClass
from tablerules.engine.declarations import hooks_implemented
from tablerules.loading.plugins import built_in_rules
from tablerules.loading.problems import LoadError
from tablerules.testing.improvising import Examples, Improviser
from tablerules.testing.leaks import find_leaks
from tablerules.testing.sitting import GM, PLAYERS, Moment, Move, Sitting, first_difference
from tablerules.testing.table import TestTable, catalog_with

_FEWEST_PLAYS, _MOST_PLAYS = 2, 16
_OUTSIDE_THE_GAME = ("rev", "log", "can_undo", "can_redo", "played_at")

Sit = Callable[[], Sitting]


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
    rulesets = _under_each_order(ruleset, plugins)
    faults: dict[str, str] = {}
    plays: list[tuple[Improviser, Sit]] = []
    crash: Exception | None = None
    for seed, (where, rules) in enumerate(
        islice(cycle(rulesets.items()), _MOST_PLAYS + len(rulesets))
    ):
        if seed >= max(len(rulesets), _FEWEST_PLAYS) and (crash or not _never_used(plays)):
            break
        sit = partial(_sit, rules, plugins, seed)
        with closing(sit()) as sitting:
            play = Improviser(sitting, name, examples or {}, seed)
            try:
                play.play()
            except (CommandError, AssertionError) as error:
                crash = crash or error
                faults.setdefault("play", f"{where}, at {play.latest}: {error}")
                continue
        plays.append((play, sit))
        for leak in islice(find_leaks(play.moments, play.refusals), 1):
            faults.setdefault("secrets", f"{where}, {leak}")

    if plays:
        faults |= {} if crash else dict(islice(_unused_commands(plays), 1))
        faults |= _replay(*min(plays, key=lambda each: len(each[0].unused)))
    for part in skip:
        faults.pop(part, None)
    if faults:
        raise NonConforming(name, faults) from crash


def _sit(rules: Mapping[str, Any], plugins: Mapping[str, RuleClass] | None, seed: int) -> Sitting:
    return Sitting(TestTable(rules, plugins=plugins, seed=seed))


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


def _never_used(plays: list[tuple[Improviser, Sit]]) -> list[str]:
    return sorted(set.intersection(*(play.unused for play, _ in plays)))


def _unused_commands(plays: list[tuple[Improviser, Sit]]) -> Iterator[tuple[str, str]]:
    for command in _never_used(plays):
        refusals = [
            why for play, _ in plays for move, why in play.refusals if move.command == command
        ]
        yield (
            "commands",
            (
                f"`{command}` was always refused, most often with {max(refusals, key=refusals.count)!r}"
                f" Give arguments that work: examples={{{command.partition('.')[2]!r}: [{{...}}]}}"
            ),
        )


def _replay(play: Improviser, sit: Sit) -> dict[str, str]:
    """Play the same moves again: as they were, with restarts, and backwards."""
    with closing(sit()) as sitting:
        if fault := _repeat(sitting, play.moments, restart=False):
            # The other two compare with the first play, so they would only fail in the same way.
            return {"seed": f"{fault}. Use only `self.chance`, and no clock or global variable."}
        undoing = _undo(sitting, play.moments)
    with closing(sit()) as sitting:
        saving = _repeat(sitting, play.moments, restart=True)
    faults = {"saving": saving, "undo": undoing}
    advice = "Keep all that changes in `self.state`."
    return {part: f"{fault}. {advice}" for part, fault in faults.items() if fault}


def _repeat(sitting: Sitting, moments: list[Moment], *, restart: bool) -> str | None:
    for moment in moments:
        try:
            result = sitting.send(moment.move)
            if restart:
                sitting.table.restart()
            change = _change(moment, sitting.look(moment.move, result), ("played_at",))
        except (CommandError, AssertionError) as error:
            change = f"it failed: {error}"
        if change:
            return (
                f"{'with restarts' if restart else 'the second time'}, at {moment.move}, {change}"
            )
    return None


def _undo(sitting: Sitting, moments: list[Moment]) -> str | None:
    undo = Move(GM, "undo", {})
    # The players' seats outlast undo, so it stops short of their joining.
    for before, after in reversed(list(pairwise(moments[len(PLAYERS) - 1 :]))):
        try:
            sitting.send(undo)
            if change := _change(before, sitting.look(undo, before.result), _OUTSIDE_THE_GAME):
                return f"after undoing {after.move}, {change}"
            # Someone who is added again gets a new id.
            if after.move.command != "add":
                again = sitting.look(after.move, sitting.send(after.move))
                if change := _change(after, again, _OUTSIDE_THE_GAME):
                    return f"after undoing and repeating {after.move}, {change}"
                sitting.send(undo)
        except (CommandError, AssertionError) as error:
            return f"undoing and repeating {after.move} failed: {error}"
    return None


def _change(was: Moment, now: Moment, ignored: tuple[str, ...]) -> str | None:
    def comparable(moment: Moment) -> dict[str, Any]:
        views = {seat: view | dict.fromkeys(ignored) for seat, view in moment.views.items()}
        return views | {"the result": moment.result, "the saved game": moment.saved}

    return first_difference(comparable(was), comparable(now))
