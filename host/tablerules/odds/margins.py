"""Margins of error, at 95% confidence.

Rounds in one fight are not independent, but batches of whole fights are. So a figure is worked out
again with each batch left out, and its margin comes from how far it moves (the jackknife).
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

BATCHES = 20

_Z = 1.96
# Student's t for 2, 3, ... BATCHES batches.
_T = (
    *(12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23),
    *(2.20, 2.18, 2.16, 2.14, 2.13, 2.12, 2.11, 2.10, 2.09),
)


class Estimate(NamedTuple):
    value: float | None
    """None if there was nothing to measure."""
    margin: float | None = None
    """None if there were too few fights to tell, and 0 for a figure that never varied."""


def estimate(value: float, without_each: Sequence[float], samples: int | None = None) -> Estimate:
    """Give a figure its margin. With `samples`, it is a share counted out of so many."""
    margins = []
    if (n := len(without_each)) > 1:
        mean = fsum(without_each) / n
        spread = fsum((each - mean) ** 2 for each in without_each)
        margins.append(_T[n - 2] * sqrt(spread * (n - 1) / n))
    if samples and 0 <= value <= 1:
        # What is rare may be in no batch at all, and yet is not known to be impossible.
        margins.append(_wilson_margin(value, samples))
    return Estimate(round(value, 6), round(max(margins), 6) if margins else None)


def ratio(amounts: Sequence[float], out_of: Sequence[int], *, share: bool = False) -> Estimate:
    """Estimate a mean or a share from each batch's total and what it was out of."""
    amount, whole = sum(amounts), sum(out_of)
    if not whole:
        return Estimate(None)
    batches = zip(amounts, out_of, strict=True)
    without_each = [(amount - some) / (whole - part) for some, part in batches if part < whole]
    # If one batch has all the cases, leaving out the others shows nothing.
    varied = without_each if len(without_each) == len(out_of) else []
    return estimate(amount / whole, varied, whole if share else None)


def _wilson_margin(share: float, samples: int) -> float:
    pull = _Z**2 / samples
    centre = (share + pull / 2) / (1 + pull)
    reach = _Z * sqrt(share * (1 - share) / samples + pull / (4 * samples)) / (1 + pull)
    return abs(centre - share) + reach
