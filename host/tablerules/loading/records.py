"""Turning a sheet's rows or a document's mappings into records, whose values are under fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from tablerules.loading.headings import Vocabulary
from tablerules.loading.limits import MOST_COLUMNS
from tablerules.loading.problems import PastLimit, Problem, Report, printable
from tablerules.loading.sheets import Row, Sheet, UnsavedFormula
from tablerules.loading.yaml_files import line_of, plain

_HEADER_WITHIN = 50
_BLANKS = {"", "-", "--", "–", "—", "n/a"}


@dataclass
class Record:
    source: str
    line: int | None
    values: dict[str, Any]
    headings: Mapping[str, str] = field(default_factory=dict)
    """What the file calls each field. Empty if a reader made the record."""
    written: object = None
    """The mapping that it came from, which knows the line of each key."""

    def problem(self, message: str, about: str = "") -> Problem:
        line = line_of(self.written, self.headings.get(about)) or self.line
        return Problem(self.source, line, message)


class Records:
    """Makes records, and reports the columns that it cannot use."""

    def __init__(self, vocabulary: Vocabulary, report: Report) -> None:
        self.vocabulary = vocabulary
        self._report = report
        self._matched: dict[tuple[str, ...], dict[str, str]] = {}
        self._guesses: dict[str, str | None] = {}

    def from_mapping(self, source: str, line: int | None, written: Mapping[str, Any]) -> Record:
        keys = tuple(written)
        if keys not in self._matched:

            def at(key: str, message: str) -> Problem:
                return Problem(source, line_of(written, key) or line, message)

            # Keys were typed for this program, so one that is nearly right is a mistake.
            self._matched[keys] = self._match(keys, at, self._report.refuse)
        headings = self._matched[keys]
        values = {name: plain(written[key]) for name, key in headings.items()}
        return Record(source, line, _given(values), headings, written)

    def header_of(self, sheet: Sheet, needed: str) -> int | None:
        """Return the index of the early row that names the most fields, `needed` among them."""
        best, most = None, 0
        for index, (_, cells) in enumerate(sheet.rows[:_HEADER_WITHIN]):
            if most > 1:
                break
            named = self.fields_among(cells)
            if needed in named and len(named) > most:
                best, most = index, len(named)
        return best

    def fields_among(self, cells: Sequence[Any]) -> set[str]:
        words = (cell for cell in cells if isinstance(cell, str))
        return {name for word in words if (name := self.vocabulary.field_of(word))}

    def from_rows(self, source: str, header: Row, rows: Sequence[Row]) -> list[Record]:
        header_line, header_cells = header
        titles = ["" if cell is None else str(cell) for cell in header_cells]
        headings = self._match(
            [title for title in titles if title],
            lambda _, message: Problem(source, header_line, message),
            self._report.warn,
        )
        places = {name: titles.index(title) for name, title in headings.items()}
        records = []
        for line, cells in rows:
            if cells == header_cells or _is_comment(cells):
                continue
            values = {name: cells[place] for name, place in places.items() if place < len(cells)}
            record = Record(source, line, _given(values), headings)
            if len(cells) > len(titles):
                message = (
                    f"`{cells[-1]}` is under no heading and was ignored. If a value has a comma in"
                    " it, put that value in quotes."
                )
                self._report.warn(record.problem(message))
            for name in [n for n, value in values.items() if isinstance(value, UnsavedFormula)]:
                message = (
                    f"`{headings[name]}` is a formula, `{record.values.pop(name)}`, whose result"
                    " is not in the file. Open it in a spreadsheet program and save it again."
                )
                self._report.refuse(record.problem(message))
            if record.values:
                records.append(record)
        return records

    def _match(
        self,
        headings: Sequence[str],
        at: Callable[[str, str], Problem],
        on_misspelling: Callable[[Problem], None],
    ) -> dict[str, str]:
        """Return the heading to read for each field."""
        best: dict[str, tuple[int, str]] = {}
        for heading in headings:
            if meaning := self.vocabulary.meaning(heading):
                name, rank = meaning
                if name in best and best[name][0] == rank:
                    message = f"`{best[name][1]}` and `{heading}` are the same thing; remove one."
                    self._report.refuse(at(heading, message))
                elif name not in best or rank < best[name][0]:
                    best[name] = rank, heading
        matched = {name: heading for name, (_, heading) in best.items()}
        for heading in headings:
            if heading in matched.values():
                continue
            self._report.ignored[printable(heading[:100])] = None
            if len(self._report.ignored) > MOST_COLUMNS:
                raise PastLimit(
                    [at(heading, f"has more than the limit of {MOST_COLUMNS} columns.")]
                )
            if heading not in self._guesses:
                self._guesses[heading] = self.vocabulary.nearest(heading)
            if (guess := self._guesses[heading]) and guess not in matched:
                on_misspelling(at(heading, f"nothing reads `{heading}`; did you mean `{guess}`?"))
        return matched


def transposed(rows: Sequence[Row]) -> list[Row]:
    """Turn columns into rows, which all take the first row's line."""
    columns = zip_longest(*(cells for _, cells in rows))
    return [(rows[0][0], list(cells)) for cells in columns]


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in values.items()
        if value is not None and not (isinstance(value, str) and value.strip().lower() in _BLANKS)
    }


def _is_comment(cells: Sequence[Any]) -> bool:
    return str(cells[0]).startswith(("# ", "//", "```")) or cells == ["\x1a"]
