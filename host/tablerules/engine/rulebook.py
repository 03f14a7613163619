"""The rules of one table, made ready to run: one plugin manager, built when the ruleset changes."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import pluggy
from marshmallow import ValidationError

from tablerules.api.commands import Command, commands_of
from tablerules.api.errors import Refused, did_you_mean
from tablerules.api.hooks import PROJECT, HostHooks
from tablerules.api.rule import Rule
from tablerules.api.table import Table
from tablerules.engine.catalog import Catalog, PluginError, RuleClass
from tablerules.engine.entries import describe_faults
from tablerules.engine.ruleset import Ruleset

Implementer = tuple[Rule[Any], Callable[..., Any]]


class Rulebook:
    """Runs every rule of a ruleset that can run. `left_out` says why each of the others cannot."""

    def __init__(
        self, ruleset: Ruleset, catalog: Catalog, left_out: Mapping[str, str] | None = None
    ) -> None:
        self.ruleset = ruleset
        self.catalog = catalog
        self.left_out = dict(left_out or {})
        self.rules: dict[str, Rule[Any]] = {}
        while fault := self._assemble():
            name, reason = fault
            self.left_out[name] = reason
        self.names = list(self.rules)
        self.key = "-".join([ruleset.key, *sorted(self.left_out)])
        """Changes whenever the commands on offer may have."""
        self.commands: dict[str, tuple[Command, Rule[Any]]] = {
            f"{name}.{declared.verb}": (declared, rule)
            for name, rule in self.rules.items()
            for declared in commands_of(type(rule))
        }

    def implementers(self, hook: str) -> list[Implementer]:
        """Return each rule that has a hook, in calling order, for when it matters who answered."""
        if hook not in self._implementers:
            found = reversed(getattr(self._manager.hook, hook).get_hookimpls())
            self._implementers[hook] = [(self.rules[h.plugin_name], h.function) for h in found]
        return self._implementers[hook]

    def steering(self) -> list[str]:
        """Name the rules that steer the fight: the suspects when the host itself trips or loops."""
        hooks = ("plan_round", "shape_round", "slot_announced", "pause_at")
        return sorted({rule.name for hook in hooks for rule, _ in self.implementers(hook)})

    def _assemble(self) -> tuple[str, str] | None:
        """Build the manager, or return the first rule that is at fault and why."""
        self._manager = pluggy.PluginManager(PROJECT)
        self._manager.add_hookspecs(HostHooks)
        self.rules.clear()
        self._implementers: dict[str, list[Implementer]] = {}
        self._callers = SimpleNamespace()
        self.table = Table(self._callers, self.rules)
        wanted: dict[str, Rule[Any]] = {}
        for name in sorted(self.ruleset.rules.keys() - self.left_out.keys()):
            try:
                kind = self.catalog.rule(name)
                wanted[name] = kind(name, self.table, self.ruleset.options_of(name, kind))
            except PluginError as error:
                return name, str(error)
            except ValidationError as error:
                return name, f"`{name}` has wrong options: {describe_faults(error.messages)[0]}"
            except Exception as error:
                return name, f"the rule `{name}` failed to start: {type(error).__name__}: {error}"
        return self._order_by_needs(wanted) or self._register() or self._check_together()

    def _order_by_needs(self, wanted: dict[str, Rule[Any]]) -> tuple[str, str] | None:
        def visit(rule: Rule[Any], path: tuple[str, ...]) -> None:
            if rule.name not in self.rules and rule.name not in path:
                for need in rule.needs_with(rule.options):
                    for other in wanted.values():
                        if meets(other.name, type(other), need):
                            visit(other, (*path, rule.name))
                self.rules[rule.name] = rule

        for name, rule in wanted.items():
            for need in rule.needs_with(rule.options):
                if not any(meets(other, type(wanted[other]), need) for other in wanted):
                    return name, f"`{name}` needs `{need}`, which is not running."
            visit(rule, ())
        return None

    def _register(self) -> tuple[str, str] | None:
        # Two rules that share a base class offer the same hooks.
        offered = {rule.hookspecs: name for name, rule in self.rules.items() if rule.hookspecs}
        for specs, name in offered.items():
            try:
                self._manager.add_hookspecs(specs)
            except ValueError as error:
                return name, f"the rule `{name}` cannot offer its hooks: {error}"
        known = [name for name in vars(self._manager.hook) if not name.startswith("_")]
        # pluggy calls the last registered first.
        for name, rule in reversed(self.rules.items()):
            try:
                self._manager.register(_HooksOf(rule, self._manager), name)
                self._manager.check_pending()
            except pluggy.PluginValidationError as error:
                unknown = next((h for h in vars(self._manager.hook) if f"{h!r}" in str(error)), "")
                if unknown and unknown not in known:
                    hint = did_you_mean(unknown, known)
                    return (
                        name,
                        f"the rule `{name}` has a hook `{unknown}` that nothing offers{hint}",
                    )
                return name, f"the rule `{name}` has a wrong hook: {' '.join(str(error).split())}"
        # Most hooks have no taker at a given table, and pluggy is slow to find that out each time.
        for name, caller in vars(self._manager.hook).items():
            first_result = caller.spec and caller.spec.opts["firstresult"]
            idle = (lambda **_: None) if first_result else (lambda **_: [])
            setattr(self._callers, name, caller if caller.get_hookimpls() else idle)
        return None

    def _check_together(self) -> tuple[str, str] | None:
        planners = [rule.name for rule, _ in self.implementers("plan_round")]
        if len(planners) > 1:
            first, second = planners[:2]
            return second, f"`{first}` and `{second}` each make the turn order; turn one off."
        for rule, check in self.implementers("check_ruleset"):
            try:
                check()
            except Refused as error:
                return rule.name, str(error)
            except Exception as error:
                return rule.name, f"the rule `{rule.name}` failed to start: {error!r}"
        return None


class _HooksOf:
    """Just a rule's hooks. pluggy reads every attribute, and a rule's properties need a game."""

    def __init__(self, rule: Rule[Any], manager: pluggy.PluginManager) -> None:
        for name in dir(type(rule)):
            if manager.parse_hookimpl_opts(type(rule), name) is not None:
                setattr(self, name, getattr(rule, name))


def meets(name: str, rule: RuleClass, need: str) -> bool:
    """Whether the rule called `name` is, or provides, what another needs."""
    return need == name or need in rule.provides
