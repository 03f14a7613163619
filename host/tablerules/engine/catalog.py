"""The installed rules, each imported only when something asks for it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from marshmallow.fields import Field

from tablerules.api.errors import did_you_mean
from tablerules.api.rule import API_VERSION, Rule

RuleClass = type[Rule[Any]]


class PluginError(Exception):
    """A rule cannot be used. The message names it and says why."""


class Catalog:
    """Maps each rule's name to a function that imports it."""

    def __init__(self, importers: Mapping[str, Callable[[], object]]) -> None:
        self._importers = dict(sorted(importers.items()))
        self._imported: dict[str, RuleClass | str] = {}
        self._stat_fields: dict[str, Field[Any]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._importers)

    def with_rules(self, importers: Mapping[str, Callable[[], object]]) -> "Catalog":
        """Return a catalog that has these rules as well."""
        return Catalog({**self._importers, **importers})

    def rule(self, name: str) -> RuleClass:
        """Return a rule's class, or raise `PluginError`."""
        if name not in self._importers:
            raise PluginError(f"no rule `{name}`{did_you_mean(name, self._importers)}")
        if name not in self._imported:
            self._imported[name] = self._import(name)
        found = self._imported[name]
        if isinstance(found, str):
            raise PluginError(found)
        return found

    def usable(self) -> Iterator[tuple[str, RuleClass]]:
        """Import the rules one by one, passing over the broken."""
        for name in self._importers:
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

    def _import(self, name: str) -> RuleClass | str:
        try:
            found = self._importers[name]()
        except PluginError as error:
            return str(error)
        except (Exception, SystemExit) as error:
            return f"the rule `{name}` failed to import: {type(error).__name__}: {error}"
        if not (isinstance(found, type) and issubclass(found, Rule)):
            return f"the rule `{name}` is not a subclass of `tablerules.Rule`."
        if found.api_version != API_VERSION:
            return (
                f"the rule `{name}` needs version {found.api_version} of the plugin API, and this"
                f" tablerules has version {API_VERSION}; upgrade the older of the two."
            )
        self._stat_fields = {**found.stat_fields, **self._stat_fields}
        return found
