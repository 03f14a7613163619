"""Rulesets, decks and samples that installed packages bring, found by name.

A package names itself in the entry-point group `tablerules.rulesets`. Its `*.yaml` files are
rulesets, and its `decks/` and `samples/` folders hold those.
"""

from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path


def shipped_rulesets() -> dict[str, Path]:
    return _by_stem("*.yaml")


def shipped_decks() -> dict[str, Path]:
    return _by_stem("decks/*.*")


def shipped_samples() -> dict[str, Path]:
    return _by_stem("samples/*.*")


def _by_stem(pattern: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for folder in _folders():
        for path in folder.glob(pattern):
            found.setdefault(path.stem, path)
    return dict(sorted(found.items()))


@cache
def _folders() -> list[Path]:
    # Found without importing, so that a broken package harms nobody. Sorting puts `tablerules`
    # before `tablerules-x`, so that a plugin cannot replace a ruleset that GMs already use.
    points = sorted(entry_points(group="tablerules.rulesets"), key=lambda p: p.name != "tablerules")
    folders = []
    for point in points:
        top, *inner = point.module.split(".")
        spec = find_spec(top)
        for location in (spec and spec.submodule_search_locations) or ():
            folders.append(Path(location, *inner))
    return folders
