"""How plugins take part in reading party files.

A reader, named by an entry point in the group `tablerules.readers`, knows another program's
format. A stat's field that is also a `Column` knows how people write that stat in their own files.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reading:
    """What a reader is told about the file in hand."""

    side: str
    """The side that the GM asked for, which an entry takes unless it names its own."""
    warn: Callable[[str], None]
    """Tell the GM of something that was left out or could not be worked out."""


Reader = Callable[[Mapping[str, Any], Reading], list[dict[str, Any]] | None]
"""Takes a JSON or YAML file's top mapping, or one mapping of its list, and does no I/O.

It returns the arguments of `add` for each combatant, or None if the format is not its own. It
raises `Malformed`, with a sentence, for a file of its own that it cannot use.
"""


@dataclass
class Cell:
    """One value in a GM's own file, before its field loads it."""

    stat: str
    """Change it if the value turns out to be another stat."""
    value: Any
    """Set it to None to leave the value out."""
    heading: str
    """The column or key, in lower case and with only its letters and digits."""
    row: Mapping[str, Any]
    """All that is written for this combatant, by stat."""
    warning: str | None = None
    fault: str | None = None
    """Set it to refuse the file."""


class Column:
    """A mixin for a stat's field, which says how the stat appears in sheets."""

    headings: Sequence[str] = ()
    """Other names for the stat. If a file has several, the earliest in this list is read.

    The stat's own name comes before them all, unless it is listed.
    """

    def read_cells(self, cells: Sequence[Cell]) -> None:
        """Settle, in place, whatever takes the whole column or the rest of a row to understand."""

    def doubts(self, stats: Mapping[str, Any]) -> Iterable[str]:
        """Yield a sentence for whatever looks wrong about this stat among one row's loaded ones."""
        return ()
