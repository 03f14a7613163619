"""The installed rules, each imported only when something asks for it."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from marshmallow.fields import Field

from tablerules.api.errors import did_you_mean
from tablerules.api.rule import API_VERSION, Rule
from tablerules.engine.declarations import slips_in, unmarked_hooks

RuleClass = type[Rule[Any]]


class PluginError(Exception):
    """A rule cannot be used. The message names it and says why."""


class Catalog:
    """Maps each rule's name to a function that imports it. Searches go in the order given."""

    def __init__(
        self, importers: Mapping[str, Callable[[], object]], warnings: Sequence[str] = ()
    ) -> None:
        self.warnings = list(warnings)
        """About installed plugins that are passed over."""
        self._importers = dict(importers)
        self._imported: dict[str, RuleClass | str] = {}
        self._stat_fields: dict[str, Field[Any]] = {}

    @property
    def names(self) -> list[str]:
        return sorted(self._importers)

    def with_rules(self, importers: Mapping[str, Callable[[], object]]) -> "Catalog":
        """Return a catalog that has these rules as well."""
        return Catalog({**self._importers, **importers}, self.warnings)

    def rule(self, name: str) -> RuleClass:
        """Return a rule's class, or raise `PluginError`."""
        if name not in self._importers:
            raise PluginError(f"no rule `{name}`{did_you_mean(name, self._importers)}")
        if name not in self._imported:
            self._admit(name)
        found = self._imported[name]
        if isinstance(found, str):
            raise PluginError(found)
        return found

    def usable(self, names: Iterable[str] | None = None) -> Iterator[tuple[str, RuleClass]]:
        """Import the rules, or just these, one by one, passing over the missing and the broken."""
        for name in self._importers if names is None else names:
            with suppress(PluginError):
                yield name, self.rule(name)

    def stat_field(self, stat: str) -> Field[Any] | None:
        """Return the field of a stat, whether or not the rule that declares it is on."""
        if stat not in self._stat_fields:
            any(stat in rule.stat_fields for _, rule in self.usable())
        return self._stat_fields.get(stat)

    def stat_fields(self) -> dict[str, Field[Any]]:
        """Return every stat of every installed rule. This imports them all."""
        list(self.usable())
        return dict(self._stat_fields)

    def _admit(self, name: str) -> None:
        # Recorded before its needs are looked at, since two rules may need each other.
        found = self._imported[name] = self._import(name)
        if not isinstance(found, str):
            needed = [rule for _, rule in self.usable(found.needs)]
            if slip := next(unmarked_hooks(found, needed), None):
                self._imported[name] = f"the rule `{name}` {slip}"
            else:
                self._stat_fields = {**found.stat_fields, **self._stat_fields}

    def _import(self, name: str) -> RuleClass | str:
        try:
            # A stray `print` must not spoil what `--json` writes.
            with redirect_stdout(sys.stderr):
                found = self._importers[name]()
        except PluginError as error:
            return str(error)
        except (Exception, SystemExit) as error:
            return f"the rule `{name}` failed to import: {_located(error)}"
        if not (isinstance(found, type) and issubclass(found, Rule)):
            return f"the rule `{name}` is not a subclass of `tablerules.Rule`."
        if found.api_version != API_VERSION:
            return (
                f"the rule `{name}` needs version {found.api_version} of the plugin API, and this"
                f" tablerules has version {API_VERSION}; upgrade the older of the two."
            )
        slip = next(slips_in(found), None)
        return found if slip is None else f"the rule `{name}` {slip}"


def _located(error: BaseException) -> str:
    """Word an error with the line of the module that was being imported."""
    modules = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
    where = f" ({Path(modules[0].filename).name}, line {modules[0].lineno})" if modules else ""
    return f"{type(error).__name__}: {error}{where}"
