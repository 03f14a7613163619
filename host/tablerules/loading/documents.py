"""Reading the files that hold mappings and lists: YAML and JSON."""

import json
from collections import Counter
from typing import Any

from tablerules.loading.files import File
from tablerules.loading.limits import MOST_DEPTH, MOST_JSON_ITEMS, MOST_ROWS
from tablerules.loading.problems import LoadError, PastLimit, Problem, Report
from tablerules.loading.yaml_files import TOO_DEEP, read_yaml

DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json")


def read_document(file: File, report: Report) -> Any:
    return _read_json(file, report) if file.suffix == ".json" else read_yaml(file, report)


def _read_json(file: File, report: Report) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        file.limit(len(pairs), MOST_ROWS, "rows")
        found = dict(pairs)
        if len(found) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            report.refuse(Problem(file.name, None, f"`{key}` is given twice in one object."))
        return found

    text = file.text()
    if not text.strip():
        return None
    file.limit(sum(map(text.count, ",[{")), MOST_JSON_ITEMS, "items")
    too_deep = PastLimit.at(file.name, None, TOO_DEEP)
    try:
        document = json.loads(text, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 20) : error.pos + 20]
        message = (
            f"is not valid JSON: {error.msg}, near `{' '.join(near.split())}`. JSON allows no"
            " comments, and no comma before a closing bracket."
        )
        raise LoadError.at(file.name, error.lineno, message) from None
    except ValueError:
        raise LoadError.at(file.name, None, "has a number that is far too long.") from None
    except RecursionError:
        raise too_deep from None
    if nested_deeper(document, MOST_DEPTH):
        raise too_deep
    return document


def nested_deeper(value: Any, most: int) -> bool:
    """Whether mappings and lists go more than `most` deep."""
    level: list[Any] = [[value]]
    for _ in range(most + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    return bool(level)
