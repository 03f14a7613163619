"""Play-tests in this process, for a party given as names and stats."""

from functools import cache, partial

from marshmallow import Schema

from tablerules.engine.entries import entry_fields, load_stats
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.rulesets import ruleset_from_network
from tablerules.odds.play_test import PlayTest

_installed = cache(installed_catalog)
_ENTRY = Schema.from_dict(entry_fields())()


def hero(name, **given):
    return foe(name, side="party", **given)


def foe(name, **given):
    stats = {key: given.pop(key) for key in list(given) if key not in _ENTRY.fields}
    return _ENTRY.load({"name": name, **given}) | {"stats": load_stats(stats, _installed())}


def play(rules, *entries, fights=400, rounds=1, seed=1, against=None, plugins=None):
    """`rules` is a shipped name, or what would stand under `rules:`."""
    catalog = _installed()
    if plugins:
        catalog = catalog.with_rules({name: partial(plugins.get, name) for name in plugins})

    def load(given, name):
        mapping = given if isinstance(given, str) else {"name": name, "rules": given}
        return ruleset_from_network(mapping, catalog)

    other = None if against is None else load(against, "Theirs")
    return PlayTest(catalog, entries, fights, rounds, seed).run(load(rules, "Ours"), other)


def agrees(estimate, exact):
    """Whether a figure matches the truth, with a margin that is not uselessly wide.

    One figure in twenty is rightly outside its margin, so dozens of them need half as much again.
    """
    return abs(estimate.value - exact) / 1.5 <= estimate.margin < 0.05 * max(1, exact)


def figures(report, title):
    """Return the figures of the finding whose title has these words, by label and series."""
    finding = next(each for each in report.findings if title in each.title)
    return {f"{figure.label} {figure.series}".strip(): figure.value for figure in finding.figures}
