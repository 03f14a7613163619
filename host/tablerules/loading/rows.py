"""Reading the files that `fields.Rows` options name, such as a deck."""

import csv
from pathlib import Path
from typing import Any

from marshmallow import Schema

from tablerules.engine.entries import describe_faults
from tablerules.loading.problems import LoadError, Problem
from tablerules.loading.yaml_files import line_of, plain, read_yaml


def read_rows(path: Path, row: type[Schema]) -> list[Any]:
    """Return a YAML or CSV file's rows as they are written, having checked each."""
    numbered: list[tuple[int | None, Any]]
    if path.suffix.casefold() == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file)
            numbered = [(reader.line_num, {k: v for k, v in r.items() if v}) for r in reader]
    else:
        rows = read_yaml(path)
        if not isinstance(rows, list):
            raise LoadError.at(path, 1, "must be a list.")
        numbered = [(line_of(rows, index), plain(each)) for index, each in enumerate(rows)]
    schema = row()
    problems = [
        Problem(str(path), line, fault)
        for line, each in numbered
        for fault in describe_faults(schema.validate(each))
    ]
    if problems:
        raise LoadError(problems)
    return [each for _, each in numbered]
