"""Checking a file's records, and making of each the arguments of `add`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, missing

from tablerules.api.readers import Cell, Column
from tablerules.engine.catalog import Catalog
from tablerules.engine.entries import describe_faults, entry_fields, load_stats
from tablerules.engine.roster import is_pc
from tablerules.loading.headings import bare
from tablerules.loading.problems import Problem, Report
from tablerules.loading.records import Record

_HOST_FIELDS = {name: field for name, field in entry_fields().items() if name != "stats"}
_DEFAULTS = {n: f.load_default for n, f in _HOST_FIELDS.items() if f.load_default is not missing}


def entries_from(
    records: Sequence[Record], catalog: Catalog, report: Report
) -> list[tuple[Record, dict[str, Any]]]:
    """Return the sound records with their entries. What is wrong goes to `report`."""
    _read_columns(records, catalog, report)
    _doubt_row_numbers(records, report)
    made = []
    for position, record in enumerate(records, 1):
        if record.values.get("name") in (None, ""):
            report.refuse(record.problem(f"combatant {position} has no `name`."))
        elif (entry := _entry(record, catalog, report)) is not None:
            made.append((record, entry))
    if any(entry["stats"] for _, entry in made):
        for record, entry in made:
            if record.headings and not entry["stats"] and not entry["event"]:
                report.warn(_about(record, "has no stats. Remove it if it is not a combatant."))
    return made


def check_names(made: Sequence[tuple[Record, dict[str, Any]]], report: Report) -> None:
    """Refuse two player characters of one name: the second would overwrite the first."""
    first: dict[tuple[str, bool], Record] = {}
    for record, entry in made:
        if entry["number"] > 1:
            continue
        earlier = first.setdefault((entry["name"].casefold(), is_pc(entry)), record)
        if earlier is not record:
            where = f"line {earlier.line}" if earlier.line else "an earlier entry"
            where = where if earlier.source == record.source else earlier.source
            twice = f"this name is used twice, here and in {where}"
            if is_pc(entry):
                report.refuse(_about(record, f"{twice}. Rename or remove one of the two."))
            else:
                report.warn(_about(record, f"{twice}. Use `number` to get numbered names."))


def _read_columns(records: Sequence[Record], catalog: Catalog, report: Report) -> None:
    columns: dict[str, list[tuple[Record, Cell]]] = defaultdict(list)
    for record in records:
        row = dict(record.values)
        for stat, heading in record.headings.items():
            if stat in row and stat not in _HOST_FIELDS:
                columns[stat].append((record, Cell(stat, row[stat], bare(heading), row)))
    for stat, column in columns.items():
        if isinstance(field := catalog.stat_field(stat), Column):
            field.read_cells([cell for _, cell in column])
            for record, cell in column:
                del record.values[stat]
                if cell.warning:
                    report.warn(_about(record, cell.warning, stat))
                if cell.fault:
                    report.refuse(_about(record, cell.fault, stat))
                elif cell.value is not None:
                    record.values.setdefault(cell.stat, cell.value)


def _doubt_row_numbers(records: Sequence[Record], report: Report) -> None:
    numbers = [str(record.values.get("number")) for record in records]
    counts_up = len(numbers) > 1 and all(text == str(n) for n, text in enumerate(numbers, 1))
    if (
        counts_up
        and records[0].written is None
        and bare(records[0].headings.get("number")) == "number"
    ):
        message = (
            "`number` runs 1, 2, 3 and so on, so it may number the rows or say how many of each"
            " to add. Head it `#` for the one, or `count` for the other."
        )
        report.refuse(records[0].problem(message))


def _entry(record: Record, catalog: Catalog, report: Report) -> dict[str, Any] | None:
    entry = dict(_DEFAULTS)
    stats: dict[str, Any] = {}
    faults: dict[str, Any] = {}
    for name, value in record.values.items():
        try:
            if name in _HOST_FIELDS:
                entry[name] = _HOST_FIELDS[name].deserialize(value)
            else:
                stats |= load_stats({name: value}, catalog)
        except ValidationError as error:
            faults[name] = error.messages if name in _HOST_FIELDS else error.messages_dict[name]
    for name, messages in faults.items():
        for fault in describe_faults(messages, record.headings.get(name, name)):
            report.refuse(_about(record, fault, name))
    for name in stats:
        if isinstance(field := catalog.stat_field(name), Column):
            for doubt in field.doubts(stats):
                report.warn(_about(record, doubt, name))
    return None if faults else entry | {"stats": stats}


def _about(record: Record, message: str, field: str = "") -> Problem:
    name = record.values.get("name")
    return record.problem(message if name is None else f"{str(name)[:60]}: {message}", field)
