"""What a play-test found, as plain data for the terminal, the page and JSON."""

from typing import Any

from msgspec import Struct, field, structs

from tablerules.odds.margins import Estimate


class Versus(Struct):
    """One combatant against one foe, as shares of fights."""

    name: str
    index: int
    """The foe's, in the report's combatants. Names need not differ."""
    before: Estimate
    twice_before: Estimate


class CombatantOdds(Struct):
    name: str
    side: str
    group: str | None
    first: Estimate
    mean_place: Estimate
    places: list[Estimate]
    """The share of rounds in each place, from first on."""
    slots_per_round: Estimate
    longest_wait: Estimate
    """Other turns between two of theirs: the most in a fight, averaged over the fights."""
    worst_wait: int | None
    versus: list[Versus]


class SideOdds(Struct):
    name: str
    opens: Estimate


class Reading(Struct):
    """A rule's `Figure`, with names put in and a margin added."""

    label: str
    series: str
    value: Estimate


class RuleFinding(Struct):
    rule: str
    title: str
    text: str
    unit: str
    chart: str
    figures: list[Reading]


class Report(Struct):
    ruleset: str
    rules: list[str]
    fights: int
    rounds: int
    seed: int
    combatants: list[CombatantOdds]
    sides: list[SideOdds]
    findings: list[RuleFinding]
    assumed: list[str]
    left_out: list[str]
    against: "Report | None" = None
    """The same combatants, in the same order, under the other ruleset."""
    differences: list[str] = field(default_factory=list)

    @property
    def both(self) -> "list[Report]":
        """This report and, if there is one, the report that it is set against."""
        return [self, self.against] if self.against else [self]


def as_json(value: Any) -> Any:
    """Return plain data in which each figure `x` is a number, with `x_margin` beside it."""
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if not isinstance(value, Struct):
        return value
    plain: dict[str, Any] = {}
    for name, inner in structs.asdict(value).items():
        if isinstance(inner, Estimate):
            plain[name], plain[f"{name}_margin"] = inner
        elif name == "places":
            plain[name] = [each.value for each in inner]
            plain[f"{name}_margin"] = [each.margin for each in inner]
        else:
            plain[name] = as_json(inner)
    return plain
