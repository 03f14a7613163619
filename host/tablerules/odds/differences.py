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
    measure: str
    """Opens a sentence, with `{0}` for the subject and `{1}` for a foe."""
    names: tuple[str, ...]
    ours: Estimate
    theirs: Estimate
    unit: str = "share"
    scale: float = 1
    """A difference this big weighs as much as that between never and always."""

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
        told = [each.names[0] for each in chosen if each.measure == difference.measure]
        if len(told) < MOST_OF_A_KIND and difference.names[0] not in told:
            chosen.append(difference)
    sentences = [
        f"{each.measure.format(*each.names)} is {amount(each.ours.value, each.unit)} under"
        f" {ours.ruleset}, and {amount(each.theirs.value, each.unit)} under {theirs.ruleset}."
        for each in chosen[:MOST_SENTENCES]
    ]
    return sentences or ["In who acts when, no difference stands out from the margin of error."]


def _differences(ours: Report, theirs: Report) -> Iterator[_Difference]:
    # The last side's chance follows from the others'.
    for side, other in list(zip(ours.sides, theirs.sides, strict=True))[:-1]:
        measure = "The chance of the side “{0}” opening the fight"
        yield _Difference(measure, (side.name,), side.opens, other.opens)
    rows = rows_of([ours, theirs])
    for row in rows:
        name, (one, two) = (row.name,), row.odds
        yield _Difference("The chance of {0} acting first", name, one.first, two.first)
        places = one.mean_place, two.mean_place
        yield _Difference("The mean place of {0}", name, *places, "number", len(rows))
        slots = one.slots_per_round, two.slots_per_round
        most = max(1, *(each.value or 0 for each in slots))
        yield _Difference("The number of slots a round for {0}", name, *slots, "number", most)
        waits = one.longest_wait, two.longest_wait
        most = 2 * max(len(rows), *(each.value or 0 for each in waits))
        yield _Difference("The longest wait for {0}, in turns,", name, *waits, "number", most)
        for (foe, here), (_, there) in zip(foes_in(rows, one), foes_in(rows, two), strict=True):
            pair = row.name, foe.name
            measure = "The chance in a fight of {0} acting twice before {1} can act"
            yield _Difference(measure, pair, here.twice_before, there.twice_before)
            # Seen from the foe, it is the same difference again.
            if row.index < foe.index:
                measure = "The chance of {0} acting before {1}"
                yield _Difference(measure, pair, here.before, there.before)
