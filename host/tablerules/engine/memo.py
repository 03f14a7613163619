"""Carrying work over from one moment to the next, since a command changes little of a view."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from msgspec import json, structs

from tablerules.engine.rulebook import Rulebook

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    """One moment's results. It inherits none if the rules or the roster have changed.

    So whatever is kept here may depend on those freely, and who may see what cannot go stale.
    """

    def __init__(self, book: Rulebook, earlier: "Memo | None") -> None:
        game = book.table.game
        self._setting = book, json.encode(structs.replace(game, fight=None, compartments={}))
        self.made: dict[Hashable, Any] = {}
        self.inherited: dict[Hashable, Any] = {}
        if earlier is not None and earlier._setting == self._setting:
            self.inherited = earlier.made

    def get(
        self, key: Hashable, inputs: object, make: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Return `make(*arguments)`, or what it gave last time if `inputs` are the same."""
        kept: tuple[object, T] | None = self.inherited.pop(key, None) or self.made.get(key)
        if kept is None or kept[0] != inputs:
            kept = inputs, make(*arguments)
        self.made[key] = kept
        return kept[1]
