"""The report in a terminal. Everything is `Text`, so that no name is read as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tablerules.odds import wording
from tablerules.odds.margins import Estimate
from tablerules.odds.report import CombatantOdds, Report, RuleFinding
from tablerules.odds.wording import MEASURES, Row

_BARS = " ▁▂▃▄▅▆▇█"
_MOST_BARS = 30
_MOST_LINES = 12


def sections(report: Report) -> Iterator[RenderableType]:
    rows = wording.rows_of(report.both)
    yield Text(wording.title_of(report), "bold")
    yield Text(wording.extent_of(report), "dim")
    if report.against:
        yield _heading("The biggest differences")
        yield _bullets(report.differences)
        yield Text(f"\nA is {report.ruleset}, and B is {report.against.ruleset}.")
    yield _heading("Who acts when")
    yield _combatants(rows, compared=report.against is not None)
    yield _heading("Spread of places, and foes")
    yield _spreads(rows, compared=report.against is not None)
    yield _heading("Who opens the fight")
    yield _sides(report)
    for each in report.both:
        for finding in each.findings:
            yield _heading(f"{finding.title} ({each.ruleset})" if report.against else finding.title)
            if finding.text:
                yield Text(finding.text)
            yield _finding(finding)
    meanings = [f"{measure.heading}: {measure.meaning}." for measure in MEASURES]
    meanings += [
        "Twice before: the foe who most often has no turn between two of theirs, in so many"
        " fights.",
        "--html and --json give every pair of foes, and every figure behind a row of bars.",
        wording.MARGINS,
    ]
    for heading, notes in (wording.notes_of(report) | {"How to read this": meanings}).items():
        yield _heading(heading)
        yield _bullets(notes)


def _combatants(rows: Sequence[Row], *, compared: bool) -> Table:
    table = _table(["", *[""] * compared], [*(m.heading for m in MEASURES), "Worst wait"])
    for lead, who in _lines(rows):
        figures = [_figure(measure.of(who), measure.unit) for measure in MEASURES]
        table.add_row(*lead, *figures, Text(wording.amount(who.worst_wait, "number")))
    return table


def _spreads(rows: Sequence[Row], *, compared: bool) -> Table:
    table = _table(["", *[""] * compared, "First to last", "Twice before"], ["In fights"])
    for lead, who in _lines(rows):
        foes = [(foe.name, versus.twice_before) for foe, versus in wording.foes_in(rows, who)]
        foe, share = max(foes, key=lambda pair: pair[1].value or 0, default=("", Estimate(None)))
        twice = [Text(foe), _figure(share, "share")] if share.value else [Text("nobody")]
        table.add_row(*lead, _sparkline(who.places), *twice)
    return table


def _lines(rows: Sequence[Row]) -> Iterator[tuple[list[Text], CombatantOdds]]:
    """Yield the opening cells of a line for each row under each ruleset."""
    for row in rows:
        yield [Text(row.name), *[Text("A", "dim")] * (len(row.odds) > 1)], row.odds[0]
        for other in row.odds[1:]:
            yield [Text(), Text("B", "dim")], other


def _sides(report: Report) -> Table:
    table = _table([""], ["A", "B"] if report.against else [""])
    for sides in zip(*(each.sides for each in report.both), strict=True):
        table.add_row(Text(sides[0].name), *(_figure(side.opens, "share") for side in sides))
    return table


def _finding(finding: RuleFinding) -> Table:
    labels, series = wording.by_series(finding)
    if finding.chart == "distribution" and len(labels) > _MOST_LINES:
        return _outline(labels, series, finding.unit)
    table = _table([""], list(series))
    for label, *figures in zip(labels, *series.values(), strict=True):
        table.add_row(Text(label), *(_figure(figure, finding.unit) for figure in figures))
    return table


def _outline(labels: list[str], series: dict[str, list[Estimate]], unit: str) -> Table:
    """Sketch a long distribution in a line for each series."""
    table = _table(["", f"{labels[0]} to {labels[-1]}"], ["Highest at", ""])
    for name, figures in series.items():
        label, peak = max(zip(labels, figures, strict=True), key=lambda pair: pair[1].value or 0)
        level = sum(figure.value == peak.value for figure in figures) - 1
        where = f"{label} and {level} more" if level else label
        table.add_row(Text(name), _sparkline(figures), Text(where), _figure(peak, unit))
    return table


def _table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    headed = any([*words, *numbers])
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, show_header=headed, collapse_padding=True)
    for heading in words:
        table.add_column(Text(heading), overflow="fold")
    for heading in numbers:
        table.add_column(Text(heading), justify="right", overflow="fold")
    return table


def _figure(figure: Estimate, unit: str) -> Text:
    margin = wording.margin(figure, unit)
    return Text.assemble(wording.amount(figure.value, unit), (margin and f" {margin}", "dim"))


def _sparkline(figures: Sequence[Estimate]) -> Text:
    values = [max(figure.value or 0, 0) for figure in figures]
    step = -(-len(values) // _MOST_BARS) or 1
    shares = [sum(values[n : n + step]) for n in range(0, len(values), step)]
    tallest = max(shares, default=0) or 1
    bars = (_BARS[max(round(8 * share / tallest), share > 0)] for share in shares)
    return Text("".join(bars), "cyan")


def _heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def _bullets(sentences: Iterable[str]) -> Table:
    grid = Table.grid(padding=(0, 1))
    for sentence in sentences:
        grid.add_row(Text(" -"), Text(sentence, overflow="fold"))
    return grid
