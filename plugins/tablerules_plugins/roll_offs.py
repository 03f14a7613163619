"""Settling ties in a turn order by chance, for the rules that need to."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from tablerules import Audience, Place, Rule

MOST = 1_000_000
"""A roll-off is from 1 to this, so that it all but never ties again."""


def roll_off(
    rule: Rule[Any], places: list[Place], score: Callable[[Place], Hashable], rolls: dict[str, int]
) -> None:
    """Put in `rolls`, by `Place.key`, a roll for each place that shares its score with another.

    Earlier rolls stand, so a late arrival never changes the order of those who were here.
    """
    by_score = defaultdict(list)
    for place in places:
        by_score[score(place)].append(place)
    for tied in by_score.values():
        new = {place.key for place in tied if place.key not in rolls}
        if len(tied) == 1 or not new:
            continue
        for place in tied:
            if place.key in new:
                rolls[place.key] = rule.chance.number(1, MOST)
        tied.sort(key=lambda place: -rolls[place.key])
        # Only the GM is told, since whether there was a tie can depend on someone hidden.
        names = ", then ".join(map(str, tied))
        rule.table.log(f"A roll-off settles a tie: {names}", kind="rolled-off", to=Audience.GM)
