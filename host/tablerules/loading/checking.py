"""What a ruleset and party files come to, with defaults and derived stats filled in."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from tablerules.api.fields import Rows
from tablerules.engine.catalog import Catalog, PluginError, RuleClass
from tablerules.engine.entries import MOST_COMBATANTS
from tablerules.engine.roster import is_pc
from tablerules.engine.ruleset import Ruleset
from tablerules.loading.party import load_parties
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import load_ruleset


class Checked(Struct):
    ok: bool = True
    name: str = ""
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    players_may: list[str] = field(default_factory=list)
    party: list[dict[str, Any]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def check_files(reference: str, paths: Mapping[str, Sequence[Path]], catalog: Catalog) -> Checked:
    """Read everything, so that a fault in one file does not hide those in another."""
    checked = Checked()
    try:
        loaded = load_ruleset(reference, catalog)
    except LoadError as error:
        checked.errors += map(str, error.problems)
    else:
        ruleset = loaded.ruleset
        checked.name, checked.players_may = ruleset.name, ruleset.players_may
        checked.rules = {name: _options(ruleset, name, catalog) for name in ruleset.rules}
        checked.warnings += loaded.warnings
    try:
        files = load_parties(paths, catalog)
    except LoadError as error:
        checked.errors += map(str, error.problems)
    else:
        entries = [entry for file in files for entry in file.entries]
        rules = _rules_for(entries, list(checked.rules), catalog)
        checked.party = [_completed(entry, rules) for entry in entries]
        checked.ignored = list(dict.fromkeys(each for file in files for each in file.ignored))
        checked.warnings += [note for file in files for note in file.notes]
        if (count := sum(entry["number"] for entry in entries)) > MOST_COMBATANTS:
            checked.warnings.append(f"A table holds {MOST_COMBATANTS} combatants, not {count}.")
    checked.ok = not checked.errors
    return checked


def _options(ruleset: Ruleset, name: str, catalog: Catalog) -> dict[str, Any]:
    """Return a rule's options, with a file of rows by its name and not its contents."""
    rule = catalog.rule(name)
    return dict(ruleset.options_of(name, rule)) | {
        option: ruleset.rules[name].get(option, declared.shipped)
        for option, declared in rule.option_fields.items()
        if isinstance(declared, Rows)
    }


def _rules_for(
    entries: list[dict[str, Any]], running: list[str], catalog: Catalog
) -> dict[str, RuleClass]:
    """Return the rules that are on, and any others that declare the entries' stats."""
    rules = {name: catalog.rule(name) for name in running}
    stats = {stat for entry in entries for stat in entry["stats"]}
    stats.difference_update(*(rule.stat_fields for rule in rules.values()))
    others = catalog.usable()
    while stats and (other := next(others, None)):
        name, rule = other
        if not stats.isdisjoint(rule.stat_fields):
            stats.difference_update(rule.stat_fields)
            rules[name] = rule
    return rules


def _completed(entry: dict[str, Any], rules: Mapping[str, RuleClass]) -> dict[str, Any]:
    stats = dict(entry["stats"])
    for name, rule in rules.items():
        try:
            derived = rule.complete_stats(entry["stats"])
        except Exception as error:
            raise PluginError(f"the rule `{name}` failed on {entry['name']}: {error!r}") from error
        stats |= {stat: value for stat, value in derived.items() if stat not in stats}
    return entry | {"pc": is_pc(entry), "stats": stats}
