"""Reading party and encounter files."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from tablerules.engine.catalog import Catalog
from tablerules.loading.files import File
from tablerules.loading.limits import MOST_FILES, MOST_ROWS
from tablerules.loading.party_entries import check_names, entries_from
from tablerules.loading.party_layouts import SUFFIXES, Layouts
from tablerules.loading.problems import LoadError, PastLimit, Problem, Report
from tablerules.loading.records import Record


@dataclass
class PartyFile:
    """What one file or folder says."""

    path: Path
    entries: list[dict[str, Any]]
    """Checked arguments of `add`, with every field present."""
    warnings: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """The columns and keys that nothing read."""
    records: list[Record] = field(default_factory=list, repr=False, compare=False)
    """Where each entry is written."""

    @property
    def notes(self) -> list[str]:
        """All that the GM should hear before play: the warnings, and what was ignored."""
        ignored = ", ".join(f"`{heading}`" for heading in self.ignored)
        said = [str(Problem(str(self.path), None, f"ignored {ignored}."))] if ignored else []
        return self.warnings + said


def load_parties(paths: Mapping[str, Sequence[Path]], catalog: Catalog) -> list[PartyFile]:
    """Read the files given for each side, or raise `LoadError` with the faults of them all."""
    files, report = [], Report()
    given = {(path.resolve(), side): path for side in paths for path in paths[side]}
    for (_, side), path in given.items():
        try:
            files.append(load_party(path, side, catalog))
        except LoadError as error:
            report.problems += error.problems
    files = _each_path_once(files)
    check_names([each for f in files for each in zip(f.records, f.entries, strict=True)], report)
    report.raise_problems()
    return files


def load_party(path: Path, side: str, catalog: Catalog) -> PartyFile:
    """Read a file or folder whose combatants are on `side` unless it says otherwise."""
    report = Report()
    paths = _files_in(path, report) if os.path.isdir(path) else [path]  # noqa: PTH112
    return _load(path, [partial(File.read, each) for each in paths], side, catalog, report)


def party_from_network(name: str, content: bytes, side: str, catalog: Catalog) -> PartyFile:
    """Read an uploaded file. Its name gives the format, and is never opened."""
    return _load(Path(name), [partial(File, name, content)], side, catalog, Report())


def _load(
    path: Path, openers: Iterable[Callable[[], File]], side: str, catalog: Catalog, report: Report
) -> PartyFile:
    layouts = Layouts(side, catalog, report)
    records: list[Record] = []
    for open_file in openers:
        try:
            records += layouts.records_in(open_file())
        except PastLimit:
            raise
        except LoadError as error:
            for problem in error.problems:
                report.refuse(problem)
        if len(records) > MOST_ROWS:
            raise PastLimit.at(path, None, f"has more than the limit of {MOST_ROWS:,} rows.")
    made = entries_from(records, catalog, report)
    check_names(made, report)
    report.raise_problems()
    if not made:
        why = " ".join(report.warnings[:3])
        raise LoadError.at(path, None, f"has no combatants in it. {why}".strip())
    entries, places = [entry for _, entry in made], [record for record, _ in made]
    return PartyFile(path, entries, report.warnings, list(report.ignored), places)


def _files_in(folder: Path, report: Report) -> Iterator[Path]:
    try:
        # Spreadsheet programs keep a lock file, `~$NAME`, beside one that is open.
        paths = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$")))
    except OSError as error:
        raise LoadError.at(folder, None, f"cannot be read: {error.strerror}.") from None
    if len(paths) > MOST_FILES:
        raise PastLimit.at(folder, None, f"has more than the limit of {MOST_FILES:,} files.")
    for path in paths:
        # In a folder, a .txt file is far more often notes than a sheet.
        if path.is_file() and path.suffix.casefold() in set(SUFFIXES) - {".txt"}:
            yield path
        else:
            report.warn(Problem(str(path), None, "was passed over."))


def _each_path_once(files: list[PartyFile]) -> list[PartyFile]:
    """Join the readings of a file that was given for two sides, as a whole library may be."""
    joined: dict[Path, PartyFile] = {}
    for file in files:
        first = joined.setdefault(file.path.resolve(), file)
        if first is not file:
            names = {entry["name"] for entry in first.entries}
            new = [i for i, entry in enumerate(file.entries) if entry["name"] not in names]
            first.entries += [file.entries[i] for i in new]
            first.records += [file.records[i] for i in new]
    return list(joined.values())
