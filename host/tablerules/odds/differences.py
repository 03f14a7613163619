"""The biggest differences between two rulesets, in plain sentences."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from tablerules.odds.margins import Estimate
from tablerules.odds.report import Report
from tablerules.odds.wording import amount, foes_in, rows_of

MOST_SENTENCES = 6
MOST_OF_A_KIND = 2
# Dozens of figures are compared, and some would pass their plain margin by luck alone.
_CAUTION = 2


class _Difference(NamedTuple):
    wording: str
    """What is measured, with `{}` for the figure."""
    subject: str
    ours: Estimate
    theirs: Estimate
    unit: str = "share"
    scale: float = 1
    """A difference this big weighs as much as that between never and always."""
    foe: str = ""

    @property
    def weight(self) -> float:
        """How much it matters, or 0 if luck could explain it."""
        (one, one_margin), (other, other_margin) = self.ours, self.theirs
        if one is None or other is None or one_margin is None or other_margin is None:
            return 0
        gap = abs(one - other)
        return gap / self.scale if gap > _CAUTION * hypot(one_margin, other_margin) else 0


def biggest_differences(ours: Report, theirs: Report) -> list[str]:
    real = [difference for difference in _differences(ours, theirs) if difference.weight]
    chosen: list[_Difference] = []
    for difference in sorted(real, key=lambda each: -each.weight):
        of_its_kind = [each.subject for each in chosen if each.wording == difference.wording]
        if len(of_its_kind) < MOST_OF_A_KIND and difference.subject not in of_its_kind:
            chosen.append(difference)
    sentences = [
        f"{each.subject} {each.wording.format(amount(each.ours.value, each.unit), foe=each.foe)}"
        f" under {ours.ruleset}, and {amount(each.theirs.value, each.unit)}"
        f" under {theirs.ruleset}."
        for each in chosen[:MOST_SENTENCES]
    ]
    return sentences or ["In who acts when, no difference stands out from the margin of error."]


def _differences(ours: Report, theirs: Report) -> Iterator[_Difference]:
    # With two sides, the second's chance says nothing new.
    for side, other in list(zip(ours.sides, theirs.sides, strict=True))[:-1]:
        yield _Difference("opens {} of fights", f"The side “{side.name}”", side.opens, other.opens)
    rows = rows_of([ours, theirs])
    for row in rows:
        name, (one, two) = row.name, row.odds
        yield _Difference("acts first in {} of fights", name, one.first, two.first)
        wording = "has a mean place of {}"
        yield _Difference(wording, name, one.mean_place, two.mean_place, "number", len(rows))
        slots = one.slots_per_round, two.slots_per_round
        most_slots = max(1, *(each.value or 0 for each in slots))
        yield _Difference("has {} slots a round", name, *slots, "number", most_slots)
        waits = one.longest_wait, two.longest_wait
        longest = max(len(rows), *(each.value or 0 for each in waits))
        yield _Difference("has a longest wait of {} turns", name, *waits, "number", 2 * longest)
        for (foe, here), (_, there) in zip(foes_in(rows, one), foes_in(rows, two), strict=True):
            wording = "gets two turns before {foe} gets one in {} of fights"
            yield _Difference(wording, name, here.twice_before, there.twice_before, foe=foe.name)
            if one.side == ours.sides[0].name:
                wording = "acts before {foe} in {} of fights"
                yield _Difference(wording, name, here.before, there.before, foe=foe.name)
