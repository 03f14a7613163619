"""Reading YAML safely, with the line of everything in it.

The values are built from the parser's events, so that nesting and aliases are stopped before they
cost anything, and so that nothing but JSON's types can come of a file.
"""

import re
from collections.abc import Sized
from typing import Any

import yaml

from tablerules.loading.files import File
from tablerules.loading.limits import MOST_DEPTH, MOST_ROWS, MOST_YAML_BYTES, MOST_YAML_ITEMS
from tablerules.loading.problems import LoadError, PastLimit, Problem, Report

TOO_DEEP = f"is nested past the limit of {MOST_DEPTH} deep."
_Parser = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_TABS_REPORTED = 10
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
# `+3`, `010`, `1:30` and `no` stay as they were typed, for their field to understand.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?")
_PLAIN_TAGS = {None, "!"} | {
    f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool", "null", "map", "seq")
}


class _Mapping(dict[str, Any]):
    __slots__ = ("lines",)
    lines: dict[Any, int]


class _List(list[Any]):
    __slots__ = ("lines",)
    lines: dict[Any, int]


def line_of(container: object, key: object) -> int | None:
    """Return the line of a key or an index, if the container came from a YAML file."""
    return container.lines.get(key) if isinstance(container, _Mapping | _List) else None


def plain(value: Any) -> Any:
    """Return a copy made of JSON's types alone."""
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, list) else value


def read_yaml(file: File, report: Report) -> Any:
    """Return a file's document. Faults that leave the rest of it readable go to `report`."""
    text = file.text()
    file.limit(len(text), MOST_YAML_BYTES, "characters of YAML")
    file.limit(sum(map(text.count, "\n,[{")), MOST_YAML_ITEMS, "lines and items")
    try:
        return _Builder(file.name, text, report).document()
    except yaml.YAMLError as error:
        mended, tabbed = _without_tab_indents(text)
        if not tabbed:
            raise _explain(file.name, text, error) from None
    for line in tabbed[:_TABS_REPORTED]:
        report.refuse(Problem(file.name, line, "is indented with a tab; YAML needs spaces."))
    try:
        return _Builder(file.name, mended, report).document()
    except yaml.YAMLError:
        raise LoadError(report.problems) from None


class _Builder:
    def __init__(self, source: str, text: str, report: Report) -> None:
        self._source = source
        self._report = report
        self._events = yaml.parse(text, _Parser)
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        """Each one's value, and the size and height that an alias of it adds."""
        self._size = self._aliased = self._deepest = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, 0)
                if found is not None and value is not None:
                    self._refuse(event, "a second document starts here; remove the `---`.")
                found = value if found is None else found
        return found

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.tag not in _PLAIN_TAGS:
            self._refuse(event, f"the tag `{event.tag}` is not allowed; put the text in quotes.")
        size, deepest, self._deepest = self._size, self._deepest, depth
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            # A long text counts as many values, since every alias of it will be copied.
            self._size += 1 + len(event.value) // 50
            value = event.value if event.style or event.tag else _typed(event.value)
        else:
            self._size += 1
            self._descend(event, depth + 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = self._list(depth + 1) if is_list else self._mapping(depth + 1)
        if event.anchor is not None:
            self._anchors[event.anchor] = value, self._size - size, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return value

    def _list(self, depth: int) -> _List:
        items = _List()
        items.lines = {}
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            self._limit_length(items, event)
            items.lines[len(items)] = _line(event)
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> _Mapping:
        mapping = _Mapping()
        lines: dict[str, int] = {}
        mapping.lines = lines
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            self._limit_length(mapping, event)
            written = self._value(event, depth)
            key = event.value if isinstance(event, yaml.ScalarEvent) else written
            value = self._value(next(self._events), depth)
            if not isinstance(key, str):
                self._refuse(event, "a key must be plain text.")
            elif key == "<<":
                for base in value if isinstance(value, list) else [value]:
                    if not isinstance(base, dict):
                        self._refuse(event, "`<<` takes an alias of a mapping.")
                        continue
                    mapping.update({name: base[name] for name in base if name not in mapping})
            elif key in lines:
                self._refuse(event, f"`{key}` is given twice, first on line {lines[key]}.")
            else:
                mapping[key], lines[key] = value, _line(event)
        return mapping

    def _alias(self, event: yaml.AliasEvent, depth: int) -> Any:
        if event.anchor not in self._anchors:
            self._refuse(event, f"`*{event.anchor}` has no `&{event.anchor}` completed before it.")
            return None
        value, size, height = self._anchors[event.anchor]
        self._size += size
        self._aliased += size
        if self._aliased > MOST_YAML_ITEMS:
            message = f"its aliases multiply past the limit of {MOST_YAML_ITEMS:,} values."
            raise PastLimit.at(self._source, _line(event), message)
        self._descend(event, depth + height)
        return value

    def _limit_length(self, so_far: Sized, event: yaml.Event) -> None:
        if len(so_far) >= MOST_ROWS:
            message = f"has more than the limit of {MOST_ROWS:,} rows."
            raise PastLimit.at(self._source, _line(event), message)

    def _descend(self, event: yaml.Event, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > MOST_DEPTH:
            raise PastLimit.at(self._source, _line(event), TOO_DEEP)

    def _refuse(self, event: yaml.Event, message: str) -> None:
        self._report.refuse(Problem(self._source, _line(event), message))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _typed(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text.lower(), text)


def _without_tab_indents(text: str) -> tuple[str, list[int]]:
    """Indent tabbed lines as they were likely meant, only so that other faults can be found."""
    lines, tabbed = text.split("\n"), []
    meant: dict[str, int] = {}
    following = 0
    for index, line in enumerate(lines):
        words = line.lstrip(" \t")
        indent = line[: len(line) - len(words)]
        if "\t" in indent:
            lines[index] = " " * meant.setdefault(indent, following) + words
            tabbed.append(index + 1)
        if content := words.partition("#")[0].rstrip():
            following = min(meant.get(indent, len(indent)) + 2 * content.endswith(":"), MOST_DEPTH)
    return "\n".join(lines), tabbed


def _advice(lines_so_far: list[str]) -> str:
    for number, line in enumerate(lines_so_far, 1):
        if ":\u00a0" in line or line.lstrip(" -").startswith("\u00a0"):
            return f"Line {number} has a no-break space; type a plain one."
        if line.startswith("```"):
            return "Remove the ``` lines."
    return "Check the indentation, and put any text that has `:` or `#` in quotes."


def _explain(source: str, text: str, error: yaml.YAMLError) -> LoadError:
    if "nesting depth" in str(error):
        # libyaml looks ahead, and so may reach a limit of its own first.
        return PastLimit.at(source, None, TOO_DEEP)
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        message = f"is not valid YAML: {error.problem}"
        if error.context_mark and error.context_mark.line != error.problem_mark.line:
            message += f", {error.context} from line {error.context_mark.line + 1}"
        line = error.problem_mark.line + 1
        return LoadError.at(source, line, f"{message}. {_advice(text.splitlines()[:line])}")
    line = text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
    return LoadError.at(source, line, "has a control character, which YAML does not allow.")
