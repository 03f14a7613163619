"""Finding the combatants in a file, however it is laid out."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablerules.engine.catalog import Catalog
from tablerules.engine.entries import entry_fields
from tablerules.loading.documents import DOCUMENT_SUFFIXES, read_document
from tablerules.loading.files import File
from tablerules.loading.headings import Names, Vocabulary, bare, names_of
from tablerules.loading.limits import MOST_COLUMNS, MOST_ROWS
from tablerules.loading.problems import LoadError, Problem, Report, printable
from tablerules.loading.readers import read_export
from tablerules.loading.records import Record, Records, transposed
from tablerules.loading.sheets import SHEET_SUFFIXES, Row, Sheet, read_sheets
from tablerules.loading.yaml_files import line_of

SUFFIXES = (*DOCUMENT_SUFFIXES, *SHEET_SUFFIXES)
_HOST_HEADINGS = {
    "name": (
        *("character name", "name", "character", "char", "pc name", "hero", "creature", "monster"),
        *("combatant", "enemy", "foe", "player", "player name"),
    ),
    "side": ("team",),
    "number": ("count", "quantity", "qty", "how many", "number"),
}
_PARTY_WORDS = {"party", "players", "player", "pcs", "pc", "playercharacters"}
_NO_SIDE_WORDS = {"combatants", "characters", "creatures", "data", "entries", "rows"}
_SUMMARY_ROWS = {"total", "totals", "sum", "average", "avg"}


def side_named(word: str) -> str:
    return "party" if bare(word) in _PARTY_WORDS else word.casefold()


class Layouts:
    """Reads files into records whose combatants are on `side` unless they say otherwise."""

    def __init__(self, side: str, catalog: Catalog, report: Report) -> None:
        self._side = side
        self._report = report
        self._records = Records(Vocabulary(_names(catalog)), report)
        self._field_of = self._records.vocabulary.field_of

    def records_in(self, file: File) -> list[Record]:
        if file.suffix in SHEET_SUFFIXES:
            found = self._in_sheets(read_sheets(file))
        elif file.suffix in DOCUMENT_SUFFIXES:
            found = self._in_document(file, read_document(file, self._report))
        else:
            kinds = ", ".join(SUFFIXES)
            message = f"is not a kind of file that can be read; save it as one of {kinds}."
            raise LoadError.at(file.name, None, message)
        records = []
        for record in found:
            records.append(record)
            file.limit(len(records), MOST_ROWS, "rows")
        return records

    def _in_sheets(self, sheets: list[Sheet]) -> Iterator[Record]:
        tables = [(sheet, self._table_in(sheet)) for sheet in sheets if sheet.rows]
        headed = [(sheet, rows) for sheet, rows in tables if rows]
        if tables and not headed:
            message = (
                "has no header that says what its columns are, so they are ambiguous. Add a first"
                " row that names them, with `name` over the names."
            )
            raise LoadError.at(tables[0][0].source, tables[0][0].rows[0][0], message)
        # A list of loot also has names, but nothing else that a combatant has.
        chosen = [
            (s, rows) for s, rows in headed if len(self._records.fields_among(rows[0][1])) > 1
        ]
        chosen = chosen or headed[:1]
        for sheet, _ in tables:
            if all(sheet is not other for other, _ in chosen):
                self._report.warn(Problem(sheet.source, None, "was passed over: no stats found."))
        for sheet, (header, *rows) in chosen:
            titled = side_named(sheet.title)
            side = titled if titled in ("party", "foes") and len(chosen) > 1 else self._side
            for record in self._records.from_rows(sheet.source, header, rows):
                # In a sheet, `Ref` is some game's abbreviation and never another program's key.
                if record.values.pop("ref", None) is not None:
                    self._report.ignored[printable(record.headings["ref"])] = None
                if bare(record.values.get("name")) in _SUMMARY_ROWS:
                    self._report.warn(record.problem("was passed over as a row of totals."))
                else:
                    yield _on_side(record, side)

    def _table_in(self, sheet: Sheet) -> list[Row]:
        """Return the header and the rows below it, or nothing if there is no header."""
        self._read_pc_as_name(sheet)
        index = self._records.header_of(sheet, "name")
        if index is None:
            return []
        rows = sheet.rows[index:]
        across = self._records.fields_among(rows[0][1])
        if len(across) == 1 < len(self._records.fields_among([cells[0] for _, cells in rows[:50]])):
            rows = transposed(rows[:MOST_COLUMNS])
        return rows

    def _read_pc_as_name(self, sheet: Sheet) -> None:
        """A header that starts with `PC` and has no `Name` has the names under it."""
        rows = (cells for _, cells in sheet.rows[:20])
        header = next((cells for cells in rows if len(self._records.fields_among(cells)) > 1), None)
        if header and bare(header[0]) == "pc" and "name" not in map(bare, header):
            header[0] = "PC name"

    def _in_document(self, file: File, document: Any) -> Iterator[Record]:
        if not isinstance(document, dict):
            yield from self._in_list(file, None, document, self._side)
        elif (exported := self._exported(file, None, document, self._side)) is not None:
            yield from exported
        elif self._is_one_combatant(document):
            yield from self._written(file, None, document, self._side)
        else:
            lists = [key for key, value in document.items() if _holds_combatants(key, value)]
            if not lists:
                yield from self._in_list(file, None, document, self._side)
                return
            others = sorted(document.keys() - set(lists))[:MOST_COLUMNS]
            self._report.ignored |= {printable(key[:100]): None for key in others}
            for key in lists:
                side = self._side if bare(key) in _NO_SIDE_WORDS else side_named(key)
                yield from self._in_list(file, line_of(document, key), document[key], side)

    def _is_one_combatant(self, document: Mapping[str, Any]) -> bool:
        # Looking up a key that no rule has imports every plugin, so lists are passed over first.
        single = (key for key, value in document.items() if not isinstance(value, dict | list))
        named = any(self._field_of(key) == "name" for key in single)
        lists = (value for key, value in document.items() if _is_usual_list(key))
        return named and not any(isinstance(value, list) for value in lists)

    def _in_list(self, file: File, line: int | None, items: Any, side: str) -> Iterator[Record]:
        if isinstance(items, dict):
            listed = [(line_of(items, key), {key: value}) for key, value in items.items()]
        elif isinstance(items, list | None):
            listed = [(line_of(items, index), item) for index, item in enumerate(items or ())]
        else:
            raise LoadError.at(file.name, line, "must be a list of combatants, each with a `name`.")
        file.limit(len(listed), MOST_ROWS, "rows")
        for item_line, item in listed:
            if isinstance(item, dict):
                found = self._exported(file, item_line, item, side)
                yield from self._written(file, item_line, item, side) if found is None else found
            elif item is not None:
                yield Record(file.name, item_line, {"name": item, "side": side})

    def _exported(
        self, file: File, line: int | None, document: Mapping[str, Any], side: str
    ) -> list[Record] | None:
        entries = read_export(document, file.name, line, side, self._report)
        if entries is None:
            return None
        return [Record(file.name, line, _flat(entry)) for entry in entries]

    def _written(
        self, file: File, line: int | None, written: Mapping[str, Any], side: str
    ) -> Iterator[Record]:
        if len(written) == 1:
            ((name, rest),) = written.items()
            if isinstance(rest, dict | None) and self._field_of(name) != "name":
                rest = rest or {}
                has_own = any(bare(key) == "name" for key in rest)
                written = rest if has_own else {"name": name, **rest}
        if isinstance(written.get("stats"), dict):
            written = _flat(written)
        nested = any(isinstance(value, dict) for value in written.values())
        if nested and self._records.fields_among(list(written)) <= {"name"}:
            message = (
                "looks like the export of a program that no installed reader knows. Put its"
                " numbers in a spreadsheet, or install a reader for it."
            )
            self._report.refuse(Problem(file.name, line, message))
        else:
            yield _on_side(self._records.from_mapping(file.name, line, written), side)


def _names(catalog: Catalog) -> Names:
    for name in [name for name in entry_fields() if name != "stats"]:
        yield name, _HOST_HEADINGS.get(name, ())
    for _, rule in catalog.usable():
        yield from names_of(rule.stat_fields)


def _on_side(record: Record, side: str) -> Record:
    given = record.values.get("side")
    record.values["side"] = side_named(given) if isinstance(given, str) else given or side
    return record


def _flat(entry: Mapping[str, Any]) -> dict[str, Any]:
    flat = {**entry, **(entry.get("stats") or {})}
    return {name: value for name, value in flat.items() if name != "stats" and value is not None}


def _is_usual_list(key: str) -> bool:
    return side_named(key) in ("party", "foes") or bare(key) in _NO_SIDE_WORDS


def _holds_combatants(key: str, value: Any) -> bool:
    """Tell `bandits: [{name: Rook}]` from a file's title or its list of notes."""
    if _is_usual_list(key):
        return isinstance(value, list | dict | None)
    if isinstance(value, dict):
        return bool(value) and all(isinstance(inner, dict) for inner in value.values())
    return isinstance(value, list) and any(isinstance(inner, dict) for inner in value)
