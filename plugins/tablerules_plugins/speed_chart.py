"""Hero System time: a turn of twelve segments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from tablerules import (
    Audience,
    Combatant,
    Figure,
    Finding,
    Place,
    Rule,
    Slot,
    Tally,
    fields,
    hook,
)
from tablerules_plugins.roll_offs import roll_off

SEGMENTS = range(1, 13)
LAST = SEGMENTS[-1]
CHARTS = {
    # The standard chart's one exception to its formula is SPD 1, which acts in segment 7.
    "standard": {n: [-(-LAST * k // n) for k in range(1, n + 1)] for n in SEGMENTS} | {1: [7]},
    "even": {n: [LAST * (2 * k + 1) // (2 * n) + 1 for k in range(n)] for n in SEGMENTS},
}
ORDINARY = {"spd": 2, "dex": 10}
"""An ordinary person's scores, for a combatant whose own are not given."""


class Chart(Field[str | dict[int, list[int]]]):
    """A chart's name, or a mapping from SPD to its segments, as a list or as `4 8 12`."""

    _name = fields.OneOf("A chart.", CHARTS)
    _number = fields.Whole("A speed or a segment.", low=1, high=LAST)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str | dict[int, list[int]]:
        if not isinstance(value, Mapping):
            return str(self._name.deserialize(value))
        try:
            return dict(self._row(spd, segments) for spd, segments in value.items())
        except ValidationError as error:
            raise ValidationError(f"Write rows like `3: [4, 8, 12]`. {error}") from None

    def _row(self, spd: Any, written: Any) -> tuple[int, list[int]]:
        listed = written if isinstance(written, list) else str(written).replace(",", " ").split()
        speed = self._number.deserialize(spd)
        segments = sorted({self._number.deserialize(each) for each in listed})
        if not len(segments) == len(listed) == speed:
            raise ValidationError(f"SPD {speed} must have {speed} segments, none of them twice.")
        return speed, segments


@dataclass
class State:
    opening: bool = False
    """Whether this is the fight's first turn, which may start part-way through."""
    speeds: dict[str, int] = field(default_factory=dict)
    """Each combatant's `spd` as this turn began."""
    roll_offs: dict[str, int] = field(default_factory=dict)
    warned: list[str] = field(default_factory=list)


class SpeedChart(Rule[State]):
    """Hero System time: a turn has 12 segments, and everyone acts in as many as their `spd`."""

    needs = ("character-sheet",)
    option_fields = {
        "chart": Chart(
            **fields.described(
                "`standard`, `even`, or your own rows such as `3: [2, 6, 10]`, which replace "
                "those of the standard chart.",
                "standard",
                type=["string", "object"],
            )
        ),
        "opens_on": fields.Whole(
            "The segment in which a fight opens: by default 12 for the standard chart and 1 for "
            "any other. Everyone acts in an opening segment 12.",
            default=None,
            low=1,
            high=LAST,
        ),
    }

    @cached_property
    def chart(self) -> dict[int, list[int]]:
        """The segments in which each SPD has a phase."""
        chart = self.options["chart"]
        return {0: []} | (CHARTS[chart] if isinstance(chart, str) else CHARTS["standard"] | chart)

    @hook
    def plan_round(self) -> list[Slot]:
        segments: dict[int, list[Slot]] = {segment: [] for segment in SEGMENTS}
        for place in self._by_dex():
            acting = defaultdict(list)
            for who in place.members:
                for segment in self._phases(who):
                    acting[segment].append(who.id)
            for segment, ids in acting.items():
                slot = Slot(ids, f"Segment {segment}", segment, part=f"segment-{segment}")
                segments[segment].append(slot)
        recovery = Slot([], "Recovery", LAST, "recovery", "recovery", starts_turn=False)
        return [*(slot for slots in segments.values() for slot in slots), recovery]

    @hook
    def fight_started(self) -> None:
        self.state.opening = True

    @hook
    def round_started(self) -> None:
        self.state.speeds.clear()

    @hook
    def round_ended(self) -> None:
        self.state.opening = False

    @hook
    def fight_ended(self) -> None:
        self.state.opening, self.state.speeds, self.state.warned = False, {}, []

    @hook
    def order_expired(self) -> None:
        self.state.roll_offs.clear()

    @hook
    def tally_round(self, tally: Tally) -> None:
        if not self.state.opening:
            tally["turns"] += 1
            tally.update(slot.count for slot in self.turns.finished if slot.actors)

    @hook
    def findings(self, tally: Tally) -> Iterator[Finding]:
        if turns := tally["turns"]:
            loads = [Figure(str(segment), tally[segment] / turns) for segment in SEGMENTS]
            text = "Phases in each segment of a full turn. A group counts once."
            yield Finding("Load on each segment", text, loads, chart="distribution")

    def _by_dex(self) -> list[Place]:
        rolls, places = self.state.roll_offs, self.table.places()
        dex = {p.key: max(self._score(who, "dex") for who in p.members) for p in places}
        roll_off(self, places, lambda place: dex[place.key], rolls)
        return sorted(places, key=lambda place: (-dex[place.key], -rolls.get(place.key, 0)))

    def _phases(self, who: Combatant) -> list[int]:
        speeds = self.state.speeds
        # Only a given speed is fixed for the turn, so that a forgotten one counts once it is added.
        if "spd" in who.stats:
            speeds.setdefault(who.id, who.stats["spd"])
        phases = self.chart[speeds[who.id] if who.id in speeds else self._score(who, "spd")]
        if not self.state.opening:
            return phases
        opens_on = self.options["opens_on"] or (LAST if self.options["chart"] == "standard" else 1)
        return [LAST] if phases and opens_on == LAST else [s for s in phases if s >= opens_on]

    def _score(self, who: Combatant, stat: str) -> int:
        if stat in who.stats:
            return int(who.stats[stat])
        if who.event:
            # A row such as a lair acts once a turn, after everyone else in its segment.
            return 1 if stat == "spd" else -1
        score = ORDINARY[stat] + (2 * int(who.stats.get("dex_mod", 0)) if stat == "dex" else 0)
        if (warning := f"{who.id}:{stat}") not in self.state.warned:
            self.state.warned.append(warning)
            text = f"{who} has no `{stat}`, so {score} is used"
            self.table.log(text, kind="warning", to=Audience.GM)
        return score
