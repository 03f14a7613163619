"""What a rule can add to a play-test report."""

from collections import Counter
from collections.abc import Hashable
from typing import Literal

from msgspec import Struct, field

Tally = Counter[Hashable]
"""One rule's counts over a play-test. Keep the number of keys independent of its length.

Only add to it, under plain keys: fights are counted in batches, and their tallies are summed.
"""


class Figure(Struct):
    """One number. Its label may mention combatants."""

    label: str
    value: float
    samples: int | None = None
    """For a share that was counted and not calculated: out of how many.

    The host works out every figure's margin. This keeps a rare event's from being too small.
    """
    series: str = ""
    """Figures with one label and different series are set side by side."""


class Finding(Struct):
    """A titled group of figures or, with none, a sentence on what the play-test left out."""

    title: str
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    unit: Literal["share", "number"] = "number"
    chart: Literal["bars", "distribution"] = "bars"
    """`distribution` is for labels that are numbers along an axis."""
