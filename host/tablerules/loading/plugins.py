"""Finding rules: installed ones by entry point, unimported, and the files that a GM names."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import EntryPoint, distribution, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from tablerules.api.fields import slug
from tablerules.api.rule import Rule
from tablerules.engine.catalog import Catalog, PluginError

GROUP = "tablerules.rules"


def built_in_rules() -> list[str]:
    """Return the names of the rules that come with tablerules."""
    return sorted(distribution("tablerules").entry_points.select(group=GROUP).names)


def installed_catalog(rule_files: Sequence[Path] = ()) -> Catalog:
    """Return the installed rules and those in `rule_files`, each named after its file."""
    # The built-in rules go first, so that a search for a common stat imports no other plugin.
    built_in = built_in_rules()
    claims: dict[str, list[EntryPoint]] = defaultdict(list, {name: [] for name in built_in})
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        claims[slug(point.name)].append(point)
    warnings = [warning for name in built_in for warning in _drop_usurpers(claims[name])]
    importers = {name: _importer(points) for name, points in claims.items()}

    files = {path.resolve(): path for path in rule_files}.values()
    for path in files:
        name = slug(path.stem)
        if name in importers:
            raise PluginError(f"{path}: there is already a rule `{name}`; rename the file.")
        importers[name] = partial(_import_file, path)
    catalog = Catalog(importers, warnings)
    for path in files:
        # The GM asked for this very file, so its faults should not wait for a ruleset to name it.
        catalog.rule(slug(path.stem))
    return catalog


def _drop_usurpers(points: list[EntryPoint]) -> list[str]:
    """Keep a built-in rule's name its own, so that tables that use it are not harmed."""
    usurpers = [p for p in points if _owner(p) != "tablerules"] if len(points) > 1 else []
    points[:] = [point for point in points if not any(point is other for other in usurpers)]
    return [
        f"the rule `{point.name}` of {_owner(point)} is ignored, because a built-in rule has that"
        " name. Ask its author to rename it."
        for point in usurpers
    ]


def _importer(points: list[EntryPoint]) -> Callable[[], object]:
    def refuse() -> object:
        owners = " and ".join(sorted(map(_owner, points)))
        raise PluginError(f"{owners} each have a rule `{points[0].name}`; uninstall one of them.")

    return points[0].load if len(points) == 1 else refuse


def _owner(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def _import_file(path: Path) -> object:
    # Prefixed, so that a rule in `random.py` does not replace the standard module.
    spec = spec_from_file_location(f"tablerules_file_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise PluginError(f"{path}: no such Python file. A one-file rule's name ends in `.py`.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    defined = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Rule) and value.__module__ == spec.name
    }
    rules = defined - {base for rule in defined for base in rule.__bases__}
    if len(rules) != 1:
        raise PluginError(
            f"{path}: must define one subclass of `tablerules.Rule`, not {len(rules)}."
        )
    return rules.pop()
