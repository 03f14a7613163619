"""Reading YAML safely, with the line of everything in it."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from tablerules.loading.problems import LoadError


def read_yaml(path: Path) -> Any:
    try:
        return YAML().load(path.read_bytes())
    except OSError as error:
        raise LoadError.at(path, None, f"cannot be read: {error.strerror}.") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise LoadError.at(path, line, f"is not valid YAML: {error.problem}.") from None
    except YAMLError as error:
        raise LoadError.at(path, None, f"is not valid YAML: {error}") from None


def line_of(container: object, key: object) -> int | None:
    """Return the line of a key or an index, if the container came from a file."""
    if isinstance(container, CommentedMap | CommentedSeq) and key in (container.lc.data or {}):
        return int(container.lc.data[key][0]) + 1
    return None


def plain(value: Any) -> Any:
    """Return a copy made of JSON's types alone."""
    if isinstance(value, dict):
        return {str(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    for kind in (bool, int, float):
        if isinstance(value, kind):
            return kind(value)
    return None if value is None else str(value)
