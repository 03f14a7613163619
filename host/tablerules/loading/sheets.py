"""Reading the files that hold rows of cells: CSV, TSV and workbooks."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Any

from tablerules.loading.files import File
from tablerules.loading.limits import MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from tablerules.loading.problems import LoadError

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_DELIMITERS = [",", ";", "\t", "|"]
_SAMPLE = 4000
_ROOM_ABOVE_ROWS = 100

Row = tuple[int, list[Any]]
"""A line's number and its cells, up to the last that is filled. An empty cell is None."""


@dataclass
class Sheet:
    source: str
    title: str
    rows: list[Row]
    """Without the empty ones."""


class UnsavedFormula(str):
    """A formula in a workbook that was saved without its result."""


def read_sheets(file: File) -> list[Sheet]:
    if file.suffix.startswith(".xls"):
        return _read_workbook(file)
    return [Sheet(file.name, "", _read_csv(file))]


def _read_csv(file: File) -> list[Row]:
    # Like openpyxl below, it is slow to import, and most tables start without it.
    import clevercsv

    text = file.text()
    file.limit(sum(map(text.count, [*_DELIMITERS, "\n"])), MOST_CELLS, "cells")
    sample = "\n".join(line for line in text[:_SAMPLE].splitlines() if line)
    dialect = clevercsv.Sniffer().sniff(sample, _DELIMITERS)
    delimiter = (dialect and dialect.delimiter) or ","
    return _filled(file, _csv_rows(file, text, delimiter))


def _csv_rows(file: File, text: str, delimiter: str) -> Iterator[Row]:
    # An open quote swallows every line after it, and so the empty one that is added here.
    lines = chain(io.StringIO(text, newline=""), ["\n"])
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line, following, closed = 1, 1, False
    try:
        for cells in reader:
            line, following, closed = following, reader.line_num + 1, not cells
            yield line, cells
    except csv.Error:
        line, closed = following, False
    if not closed:
        raise LoadError.at(file.name, line, "has a quote that is never closed, or a vast cell.")


def _read_workbook(file: File) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        file.limit(unpacked, MOST_BYTES, "bytes once unpacked")
        sheets = _worksheets(file, results=False)
        if any(isinstance(c, UnsavedFormula) for s in sheets for _, row in s.rows for c in row):
            for sheet, saved in zip(sheets, _worksheets(file, results=True), strict=True):
                _fill_in_results(sheet, dict(saved.rows))
    except LoadError:
        raise
    except Exception:
        # A damaged workbook can fail anywhere in the zip, XML or openpyxl code.
        message = "is not a readable workbook; save it again as .xlsx or CSV, with no password."
        raise LoadError.at(file.name, None, message) from None
    return sheets


def _worksheets(file: File, *, results: bool) -> list[Sheet]:
    import openpyxl

    cells_read = 0

    def values(row: tuple[Any, ...]) -> list[Any]:
        nonlocal cells_read
        cells_read += 1 + len(row)
        file.limit(cells_read, MOST_CELLS, "cells")
        return [_value_of(cell, results=results) for cell in row]

    sheets = []
    with warnings.catch_warnings(action="ignore"):
        stream = io.BytesIO(file.content)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            visible: list[Any] = [s for s in book.worksheets if s.sheet_state == "visible"]
            for sheet in visible:
                # The size that a workbook declares is often wrong.
                sheet.reset_dimensions()
                rows = _filled(file, enumerate(map(values, sheet.iter_rows()), 1))
                source = f"{file.name}, sheet {sheet.title}" if len(visible) > 1 else file.name
                sheets.append(Sheet(source, sheet.title, rows))
    return sheets


def _value_of(cell: Any, *, results: bool) -> Any:
    if cell.data_type == "f":
        return UnsavedFormula(cell.value if isinstance(cell.value, str) else "=")
    if results and cell.value is None and cell.data_type == "str":
        return "-"  # The formula's result is empty, which is not the same as never worked out.
    return cell.value if isinstance(cell.value, int | float | None) else str(cell.value)


def _fill_in_results(sheet: Sheet, saved: dict[int, list[Any]]) -> None:
    for line, cells in sheet.rows:
        for index, result in enumerate(saved.get(line, ())):
            if result is not None:
                cells[index] = result


def _filled(file: File, rows: Iterable[Row]) -> list[Row]:
    filled = []
    for line, written in rows:
        cells = [(cell.strip() or None) if type(cell) is str else cell for cell in written]
        while cells and cells[-1] is None:
            cells.pop()
        if cells:
            filled.append((line, cells))
            file.limit(len(cells), MOST_COLUMNS, "columns")
            file.limit(len(filled) - _ROOM_ABOVE_ROWS, MOST_ROWS, "rows")
    return filled
