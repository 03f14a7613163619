"""Reading party and encounter files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from marshmallow import Schema, ValidationError

from tablerules.engine.catalog import Catalog
from tablerules.engine.entries import describe_faults, entry_fields, load_stats
from tablerules.loading.problems import LoadError, Problem
from tablerules.loading.yaml_files import line_of, plain, read_yaml


@dataclass
class PartyFile:
    path: Path
    entries: list[dict[str, Any]]
    """Checked arguments of `add`, with every field present."""
    warnings: list[str] = field(default_factory=list)


def load_parties(paths: Mapping[str, Sequence[Path]], catalog: Catalog) -> list[PartyFile]:
    """Read the files given for each side."""
    return [load_party(path, side, catalog) for side in paths for path in paths[side]]


def load_party(path: Path, side: str, catalog: Catalog) -> PartyFile:
    """Read a file whose combatants are on `side` unless it says otherwise, or raise `LoadError`."""
    document = read_yaml(path)
    schema = Schema.from_dict(entry_fields())()
    entries, problems = [], []
    for top_key, rows in (document if isinstance(document, dict) else {side: document}).items():
        for index, row in enumerate(rows):
            given = {"side": top_key} | plain(row)
            stats = {key: given.pop(key) for key in list(given) if key not in schema.fields}
            try:
                entries.append(schema.load(given) | {"stats": load_stats(stats, catalog)})
            except ValidationError as error:
                line = line_of(rows, index)
                problems += [Problem(str(path), line, f) for f in describe_faults(error.messages)]
    if problems:
        raise LoadError(problems)
    return PartyFile(path, entries)
