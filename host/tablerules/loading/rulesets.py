"""Checking a ruleset against the installed rules, and adding the rules that they need."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from tablerules.api.errors import did_you_mean
from tablerules.api.fields import Rows
from tablerules.engine.catalog import Catalog, PluginError, RuleClass
from tablerules.engine.entries import describe_faults
from tablerules.engine.rulebook import Rulebook, meets
from tablerules.engine.ruleset import Ruleset, options_schema
from tablerules.loading.problems import LoadError
from tablerules.loading.rows import read_rows
from tablerules.loading.ruleset_files import Draft, Setting, Spot
from tablerules.loading.shipped import shipped_decks


@dataclass(frozen=True)
class LoadedRuleset:
    ruleset: Ruleset
    reference: str
    """The shipped name, or the absolute path, by which to load it again."""
    files: list[Path]
    """Every file that it was made from."""


def load_ruleset(reference: str, catalog: Catalog) -> LoadedRuleset:
    """Load a ruleset by path or shipped name, or raise `LoadError` with all its faults."""
    draft = Draft()
    draft.read_reference(reference, Spot("ruleset", Path()))
    ruleset = _Resolver(draft, catalog).resolve()
    lasting = str(Path(reference).resolve()) if Path(reference).is_file() else reference
    return LoadedRuleset(ruleset, lasting, draft.files)


def ruleset_from_network(given: object, catalog: Catalog) -> Ruleset:
    """Load a shipped name or a mapping. Nothing in it can make the server read a path."""
    draft, spot = Draft(), Spot("ruleset", None)
    if isinstance(given, str):
        draft.read_reference(given, spot)
    else:
        draft.read_mapping(given, spot, draft.name)
    return _Resolver(draft, catalog).resolve()


class _Resolver:
    def __init__(self, draft: Draft, catalog: Catalog) -> None:
        self.draft = draft
        self.catalog = catalog
        self.problems = draft.problems
        self.classes: dict[str, RuleClass] = {}
        self.options: dict[str, dict[str, Any]] = {}
        self.rows: dict[str, dict[str, list[Any]]] = {}
        self.needs: list[tuple[str, str]] = []

    def resolve(self) -> Ruleset:
        for name, setting in list(self.draft.settings.items()):
            if setting.on:
                self._switch_on(name, setting)
            elif name not in self.catalog.names and "?" in did_you_mean(name, self.catalog.names):
                # A misspelt `off` would leave the rule on. A rule that is merely absent is fine.
                self._switch_on(name, setting)
        while self.needs:
            # Rules needed by name go first, since one of them may provide what another needs.
            self.needs.sort(key=lambda pair: (pair[1] not in self.catalog.names, pair))
            self._meet(*self.needs.pop(0))
        allowed = sorted(self.draft.players_may)
        ruleset = Ruleset(self.draft.name, dict(sorted(self.options.items())), self.rows, allowed)
        if not self.problems:
            self._try_together(Rulebook(ruleset, self.catalog))
        if self.problems:
            raise LoadError(self.problems)
        return ruleset

    def _switch_on(self, name: str, setting: Setting) -> None:
        try:
            rule = self.classes[name] = self.catalog.rule(name)
        except PluginError as error:
            self.problems.append(setting.spot.problem(str(error)))
            return
        given = self.options[name] = {}
        for option, (value, spot) in setting.options.items():
            if option in rule.option_fields:
                given[option] = value
            else:
                hint = did_you_mean(option, rule.option_fields)
                self.problems.append(spot.problem(f"`{name}` has no option `{option}`{hint}"))
        try:
            loaded = options_schema(rule).load(given | self._read_rows(name, rule, setting))
        except LoadError as error:
            self.problems += error.problems
        except ValidationError as error:
            for option, messages in error.normalized_messages().items():
                _, spot = setting.options.get(option, (None, setting.spot))
                self.problems += map(spot.problem, describe_faults(messages, f"{name}.{option}"))
        else:
            self.needs += [(name, need) for need in rule.needs_with(loaded)]

    def _read_rows(self, name: str, rule: RuleClass, setting: Setting) -> dict[str, list[Any]]:
        for option, field in rule.option_fields.items():
            if isinstance(field, Rows):
                value, spot = setting.options.get(option, (None, setting.spot))
                if isinstance(named := value or field.shipped, str):
                    path = _find_rows(named, spot if value else Spot(spot.source, None, spot.line))
                    self.draft.files.append(path.resolve())
                    self.rows.setdefault(name, {})[option] = read_rows(path, field.row)
        return self.rows.get(name, {})

    def _meet(self, name: str, need: str) -> None:
        if any(meets(other, rule, need) for other, rule in self.classes.items()):
            return
        settings = self.draft.settings
        spot = settings[name].spot
        providers = [need]
        if need not in self.catalog.names:
            providers = [other for other, rule in self.catalog.usable() if need in rule.provides]
        if len(providers) == 1 and providers[0] not in settings:
            settings[providers[0]] = Setting(spot)
            self._switch_on(providers[0], settings[providers[0]])
        elif not providers:
            self.problems.append(spot.problem(f"`{name}` needs `{need}`, which is not installed."))
        elif not any(other in settings and settings[other].on for other in providers):
            choices = " or ".join(f"`{other}`" for other in providers)
            self.problems.append(spot.problem(f"`{name}` needs {choices} to be on."))

    def _try_together(self, book: Rulebook) -> None:
        # Later faults only follow from leaving the first rule out.
        for name, reason in list(book.left_out.items())[:1]:
            self.problems.append(self.draft.settings[name].spot.problem(reason))
        lendable = [name for name, (c, _) in book.commands.items() if "who" in c.arguments]
        for name, spot in self.draft.players_may.items():
            switched_off = (
                self.draft.settings.get(name.partition(".")[0], Setting(spot)).on is False
            )
            if name not in lendable and not switched_off and not book.left_out:
                hint = did_you_mean(name, lendable)
                self.problems.append(spot.problem(f"players cannot be given `{name}`{hint}"))


def _find_rows(named: str, spot: Spot) -> Path:
    if spot.folder is not None and (spot.folder / named).is_file():
        return spot.folder / named
    decks = shipped_decks()
    if named not in decks:
        kind = "shipped deck" if spot.folder is None else "file or shipped deck"
        raise LoadError([spot.problem(f"no {kind} `{named}`{did_you_mean(named, decks)}")])
    return decks[named]
