"""Reading the files that `fields.Rows` options name, such as a deck."""

from pathlib import Path
from typing import Any

from marshmallow import Schema

from tablerules.engine.entries import describe_faults
from tablerules.loading.documents import read_document
from tablerules.loading.files import File
from tablerules.loading.headings import Vocabulary, names_of
from tablerules.loading.problems import LoadError, Problem, Report
from tablerules.loading.records import Record, Records
from tablerules.loading.sheets import SHEET_SUFFIXES, read_sheets
from tablerules.loading.yaml_files import line_of


def read_rows(path: Path, row: type[Schema], most: int) -> tuple[list[Any], list[str]]:
    """Return a file's rows as they are written, having checked each, and any warnings."""
    file, schema, report = File.read(path), row(), Report()
    columns = {field.data_key or name: field for name, field in schema.fields.items()}
    records = Records(Vocabulary(names_of(columns)), report)
    if file.suffix in SHEET_SUFFIXES:
        required = [name for name, field in columns.items() if field.required]
        found = _from_sheet(file, records, required or list(columns))
    else:
        found = _from_document(file, records, report)
    file.limit(len(found), most, "rows")
    for record in found:
        for name, messages in schema.validate(record.values).items():
            for fault in describe_faults({name: messages}):
                report.refuse(record.problem(fault, name))
    report.raise_problems()
    if report.ignored:
        ignored = ", ".join(f"`{heading}`" for heading in report.ignored)
        report.warn(Problem(file.name, None, f"ignored {ignored}."))
    return [record.values for record in found], report.warnings


def _from_sheet(file: File, records: Records, required: list[str]) -> list[Record]:
    for sheet in read_sheets(file):
        if (index := records.header_of(sheet, required[0])) is not None:
            return records.from_rows(sheet.source, sheet.rows[index], sheet.rows[index + 1 :])
    message = f"has no header; add a first row that names the columns: {', '.join(required)}."
    raise LoadError.at(file.name, None, message)


def _from_document(file: File, records: Records, report: Report) -> list[Record]:
    rows = read_document(file, report)
    if isinstance(rows, dict):
        lists = [value for value in rows.values() if isinstance(value, list)]
        rows = lists[0] if len(lists) == 1 else None
    if not isinstance(rows, list):
        raise LoadError.at(file.name, None, "must be one list, with `- ` before each item.")
    found = []
    for index, each in enumerate(rows):
        line = line_of(rows, index)
        if isinstance(each, dict):
            found.append(records.from_mapping(file.name, line, each))
        else:
            report.refuse(Problem(file.name, line, "each item must be `key: value` pairs."))
    return found
