"""Turning the counts of who acted when into figures."""

from collections import Counter
from collections.abc import Sequence

from tablerules.api.combatants import Combatant
from tablerules.odds.counts import Batch
from tablerules.odds.margins import Estimate, ratio
from tablerules.odds.report import CombatantOdds, SideOdds, Versus


def measure_sides(combatants: Sequence[Combatant], batches: Sequence[Batch]) -> list[SideOdds]:
    return [
        SideOdds(side, _share_of_fights([batch.opened for batch in batches], side, batches))
        for side in dict.fromkeys(who.side for who in combatants)
    ]


def measure_combatants(
    combatants: Sequence[Combatant], batches: Sequence[Batch]
) -> list[CombatantOdds]:
    rounds = [batch.rounds for batch in batches]
    places = [_by_combatant(batch.places) for batch in batches]
    waits = [_by_combatant(batch.waits) for batch in batches]
    indexes = {who: index for index, who in enumerate(combatants)}
    last_place = max((place for batch in batches for _, place in batch.places), default=0)

    def measure(who: Combatant) -> CombatantOdds:
        own_places = [each.get(who.id, {}) for each in places]
        own_waits = [each.get(who.id, {}) for each in waits]
        before = [batch.before[who.id] for batch in batches]
        twice = [batch.twice[who.id] for batch in batches]
        return CombatantOdds(
            who.name,
            who.side,
            who.group,
            first=_share_of_fights([batch.first for batch in batches], who.id, batches),
            mean_place=_mean(own_places),
            places=[
                ratio([each.get(place, 0) for each in own_places], rounds, share=True)
                for place in range(1, last_place + 1)
            ],
            slots_per_round=ratio([batch.slots[who.id] for batch in batches], rounds),
            longest_wait=_mean(own_waits),
            worst_wait=max((wait for each in own_waits for wait in each), default=None),
            versus=[
                Versus(
                    foe.name,
                    indexes[foe],
                    _share_of_fights(before, foe.id, batches),
                    _share_of_fights(twice, foe.id, batches),
                )
                for foe in foes_of(who, combatants)
            ],
        )

    return [measure(who) for who in combatants]


def foes_of(who: Combatant, combatants: Sequence[Combatant]) -> list[Combatant]:
    """Return those on other sides or, if there is only one side, all outside their group."""
    foes = [other for other in combatants if other.side != who.side]
    return foes or [other for other in combatants if other.place_key != who.place_key]


def _share_of_fights(
    counts: Sequence[Counter[str]], key: str, batches: Sequence[Batch]
) -> Estimate:
    return ratio([each[key] for each in counts], [batch.fights for batch in batches], share=True)


def _by_combatant(counts: Counter[tuple[str, int]]) -> dict[str, dict[int, int]]:
    histograms: dict[str, dict[int, int]] = {}
    for (who, number), times in counts.items():
        histograms.setdefault(who, {})[number] = times
    return histograms


def _mean(histograms: Sequence[dict[int, int]]) -> Estimate:
    totals = [sum(number * times for number, times in each.items()) for each in histograms]
    return ratio(totals, [sum(each.values()) for each in histograms])
