"""Offering a document to the installed readers of other programs' formats."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from tablerules.api.errors import Malformed
from tablerules.api.readers import Reader, Reading
from tablerules.loading.problems import Problem, Report


def read_export(
    document: Mapping[str, Any], source: str, line: int | None, side: str, report: Report
) -> list[dict[str, Any]] | None:
    """Return what the first reader that knows the format makes of it, or None if none does."""
    reading = Reading(side, lambda message: report.warn(Problem(source, line, message)))
    for name, reader in _installed().items():
        if isinstance(reader, str):
            report.warn(Problem(source, None, reader))
            continue
        try:
            entries = reader(document, reading)
            if entries is not None:
                return [{"side": side, **entry} for entry in entries]
        except Exception as error:
            why = f"the reader `{name}` cannot make sense of it: {type(error).__name__}: {error}"
            report.refuse(Problem(source, line, str(error) if type(error) is Malformed else why))
            return []
    return None


@cache
def _installed() -> dict[str, Reader | str]:
    """Return each reader, or why it cannot be used."""
    readers: dict[str, Reader | str] = {}
    for point in sorted(entry_points(group="tablerules.readers"), key=lambda point: point.name):
        try:
            readers[point.name] = point.load()
        except (Exception, SystemExit) as error:
            readers[point.name] = f"the reader `{point.name}` failed to import: {error!r}"
    return readers
