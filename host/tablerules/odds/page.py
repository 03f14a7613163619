"""The report as HTML, with no script and nothing to fetch."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablerules.odds import charts, wording
from tablerules.odds.margins import Estimate
from tablerules.odds.report import CombatantOdds, Report

_SHADES = 8

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def whole_page(report: Report) -> str:
    """Return one self-contained file."""
    style = (Path(__file__).with_name("static") / "report.css").read_text(encoding="utf-8")
    return _templates.get_template("page.html").render(
        title=wording.title_of(report), style=Markup(style), body=Markup(page_body(report))
    )


def page_body(report: Report) -> str:
    """Return what goes inside the `main` of a page that has the style sheet."""
    rows = wording.rows_of(report.both)

    def chart_of(figure: Callable[[CombatantOdds], Estimate], unit: str) -> Markup:
        series = {
            each.ruleset: [figure(row.odds[n]) for row in rows]
            for n, each in enumerate(report.both)
        }
        return charts.bars([row.name for row in rows], series, unit)

    sides = {each.ruleset: [side.opens for side in each.sides] for each in report.both}
    return _templates.get_template("report.html").render(
        report=report,
        rows=rows,
        wording=wording,
        charts=charts,
        chart_of=chart_of,
        sides_chart=charts.bars([side.name for side in report.sides], sides, "share"),
        shade=_shade,
    )


def _shade(share: Estimate) -> int:
    # By the square root, since most shares are small.
    return round(_SHADES * float((share.value or 0) ** 0.5))
