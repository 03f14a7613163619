"""Finding installed rules by their entry points, without importing them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from tablerules.engine.catalog import Catalog, PluginError


def installed_catalog(rule_files: Sequence[Path] = ()) -> Catalog:
    claims: dict[str, list[EntryPoint]] = defaultdict(list)
    for point in entry_points(group="tablerules.rules"):
        claims[point.name].append(point)
    return Catalog({name: _importer(points) for name, points in claims.items()})


def _importer(points: list[EntryPoint]) -> Callable[[], object]:
    def refuse() -> object:
        owners = " and ".join(sorted(point.dist.name for point in points if point.dist))
        raise PluginError(f"{owners} each have a rule `{points[0].name}`; uninstall one of them.")

    return points[0].load if len(points) == 1 else refuse
