"""The only randomness that a rule may use."""

from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """One rule's stream for one command. Undoing and repeating the command repeats it."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)

    def number(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return self._random.randint(low, high)

    def shuffle(self, items: list[T]) -> None:
        """Put `items` in random order, in place."""
        self._random.shuffle(items)

    def draw(self, pile: list[T]) -> T:
        """Remove a random item from `pile` and return it."""
        return pile.pop(int(self._random.random() * len(pile)))
