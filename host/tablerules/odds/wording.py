"""How the terminal and the page write figures, and which rows and columns they show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import structs

from tablerules.odds.margins import Estimate
from tablerules.odds.report import CombatantOdds, Report, RuleFinding, Versus

MARGINS = (
    "± is the margin of error, at 95% confidence; a figure with none is exact or never varied."
)


class Measure(NamedTuple):
    heading: str
    meaning: str
    unit: str
    of: Callable[[CombatantOdds], Estimate]


MEASURES = (
    Measure("Acts first", "the share of fights that they open", "share", lambda who: who.first),
    Measure(
        "Mean place",
        "where their first turn of a round comes, with a group as one place",
        "number",
        lambda who: who.mean_place,
    ),
    Measure(
        "Slots a round",
        "their chances to act, counting each part of a turn",
        "number",
        lambda who: who.slots_per_round,
    ),
    Measure(
        "Longest wait",
        "the most turns that others take between two of theirs, in an average fight",
        "number",
        lambda who: who.longest_wait,
    ),
)


@dataclass(eq=False)
class Row:
    """One combatant, or the members of a group whose figures are all alike."""

    name: str
    side: str
    index: int
    """Of its first combatant in the report."""
    odds: Sequence[CombatantOdds]
    """Under each ruleset."""


def rows_of(reports: Sequence[Report]) -> list[Row]:
    rows: list[Row] = []
    for index, odds in enumerate(zip(*(report.combatants for report in reports), strict=True)):
        who = odds[0]
        if rows and who.group and _unnamed(odds) == _unnamed(rows[-1].odds):
            rows[-1].name = f"{who.group} ×{index - rows[-1].index + 1}"
        else:
            rows.append(Row(who.name, who.side, index, odds))
    return rows


def foes_in(rows: Sequence[Row], who: CombatantOdds) -> list[tuple[Row, Versus]]:
    """Return a combatant's figures against each row that holds foes of theirs."""
    by_index = {row.index: row for row in rows}
    return [(by_index[versus.index], versus) for versus in who.versus if versus.index in by_index]


def varies(measure: Measure, rows: Sequence[Row]) -> bool:
    """Whether a chart of the measure would show anything."""
    return len({measure.of(who).value for row in rows for who in row.odds}) > 1


def by_series(finding: RuleFinding) -> tuple[list[str], dict[str, list[Estimate]]]:
    """Return a finding's labels and, for each series, a figure for every label."""
    labels = list(dict.fromkeys(figure.label for figure in finding.figures))
    if finding.chart == "distribution" and all(each.lstrip("-").isdecimal() for each in labels):
        labels.sort(key=int)
    series: dict[str, dict[str, Estimate]] = {}
    for figure in finding.figures:
        series.setdefault(figure.series, {})[figure.label] = figure.value
    return labels, {
        name: [values.get(label, Estimate(None)) for label in labels]
        for name, values in series.items()
    }


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return "–"
    if unit == "share":
        return "<0.1%" if 0 < value < 0.0005 else f"{value:.1%}"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"


def margin(figure: Estimate, unit: str) -> str:
    if figure.value is None or figure.margin == 0:
        return ""
    if figure.margin is None:
        return "±?"
    # Never rounded down to nothing, which would read as exact.
    if unit == "share":
        return f"±{max(figure.margin * 100, 0.1):.1f}"
    return f"±{max(figure.margin, 0.01):.2f}"


def with_margin(figure: Estimate, unit: str) -> str:
    return f"{amount(figure.value, unit)} {margin(figure, unit)}".strip()


def title_of(report: Report) -> str:
    return " against ".join(each.ruleset for each in report.both)


def extent_of(report: Report) -> str:
    fights = f"{report.fights:,} fight{'s' * (report.fights != 1)}"
    return f"{fights} of {report.rounds} round{'s' * (report.rounds != 1)}, seed {report.seed}"


def notes_of(report: Report) -> dict[str, list[str]]:
    """Return what either play-test assumed and left out, by heading."""
    return {
        "Assumed": list(dict.fromkeys(note for each in report.both for note in each.assumed)),
        "Left out": list(dict.fromkeys(note for each in report.both for note in each.left_out)),
    }


def _unnamed(odds: Sequence[CombatantOdds]) -> list[CombatantOdds]:
    return [structs.replace(who, name="") for who in odds]
