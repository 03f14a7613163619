"""Randomness that a test can fix."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from tablerules.api.chance import Chance, T


@dataclass
class Stacks:
    """What is to come next. When a stack is empty, the table's seed decides as usual."""

    items: deque[Any] = field(default_factory=deque)
    numbers: deque[int] = field(default_factory=deque)


class StackedChance(Chance):
    def __init__(self, seed: str, stacks: Stacks) -> None:
        super().__init__(seed)
        self._stacks = stacks

    def number(self, low: int, high: int) -> int:
        if not self._stacks.numbers:
            return super().number(low, high)
        number = self._stacks.numbers.popleft()
        assert low <= number <= high, f"the stacked {number} is not from {low} to {high}"
        return number

    def shuffle(self, items: list[T]) -> None:
        """While anything is stacked, put what is stacked on top and leave the rest in order."""
        if not self._stacks.items:
            super().shuffle(items)
        top = []
        while (index := self._find_next(items)) is not None:
            top.append(items.pop(index))
        items[:0] = top

    def draw(self, pile: list[T]) -> T:
        index = self._find_next(pile)
        return super().draw(pile) if index is None else pile.pop(index)

    def _find_next(self, pile: list[T]) -> int | None:
        """Find the next stacked item, by value or by `name`, and take it off the stack."""
        stacked = self._stacks.items
        for index, item in enumerate(pile if stacked else ()):
            if stacked[0] in (item, getattr(item, "name", item)):
                stacked.popleft()
                return index
        return None
