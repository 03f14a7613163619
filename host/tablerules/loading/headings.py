"""Matching a file's columns or keys to the fields that they stand for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from marshmallow.fields import Field

from tablerules.api.readers import Column

# Other brackets change what a column means, so only these are dropped.
_UNIT = re.compile(r"[(\[](?:ft\.?|feet|m|met(?:er|re)s|total|y/n|yes/no)[)\]]", re.IGNORECASE)

Names = Iterable[tuple[str, Sequence[str]]]
"""Each field's name and other headings."""


def bare(heading: object) -> str:
    """Spell `Init. Mod`, `init_mod` and `initMod` alike."""
    return "".join(filter(str.isalnum, str(heading)[:100].casefold()))


def names_of(fields: Mapping[str, Field[Any]]) -> Names:
    for name, field in fields.items():
        yield name, field.headings if isinstance(field, Column) else ()


class Vocabulary:
    """The headings that mean something. `names` is consumed only as far as a file requires."""

    def __init__(self, names: Names) -> None:
        self._unread: Iterator[tuple[str, Sequence[str]]] = iter(names)
        self._meanings: dict[str, tuple[str, int]] = {}
        self._looked_up: dict[object, tuple[str, int] | None] = {}

    def meaning(self, heading: object) -> tuple[str, int] | None:
        """Return the field that a heading stands for, and its rank among that field's headings."""
        if heading not in self._looked_up:
            self._looked_up[heading] = self._find(bare(_UNIT.sub("", str(heading)[:100])))
        return self._looked_up[heading]

    def field_of(self, heading: object) -> str | None:
        meaning = self.meaning(heading)
        return meaning and meaning[0]

    def nearest(self, heading: object) -> str | None:
        """Return the field that an unknown heading seems to be a misspelling of."""
        word = bare(heading)
        near = get_close_matches(word, self._meanings, n=1, cutoff=0.8)
        near = near or [known for known in self._meanings if sorted(known) == sorted(word)]
        return self._meanings[near[0]][0] if near else None

    def _find(self, word: str) -> tuple[str, int] | None:
        while word and word not in self._meanings and (unread := next(self._unread, None)):
            name, headings = unread
            others = [bare(each) for each in headings]
            for rank, each in enumerate(others if bare(name) in others else [bare(name), *others]):
                self._meanings.setdefault(each, (name, rank))
        return self._meanings.get(word)
