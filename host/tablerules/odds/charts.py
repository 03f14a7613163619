"""Charts, drawn by pygal as bare SVG. The page's own style sheet colours them."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

import pygal
from markupsafe import Markup
from pygal.etree import etree
from pygal.style import Style

from tablerules.odds import wording
from tablerules.odds.margins import Estimate

# pygal adds an import hook for its maps, which makes Python warn at every optional import.
sys.meta_path[:] = [finder for finder in sys.meta_path if type(finder).__module__ != "pygal"]

Series = Mapping[str, Sequence[Estimate]]

_WIDTH = 480
_FONT = 13
_COMMON = {
    "js": [],
    "css": [],
    "no_prefix": True,
    "show_legend": False,
    "margin": 6,
    "margin_right": 24,
    "width": _WIDTH,
    "min_scale": 3,
    "max_scale": 5,
    "style": Style(label_font_size=_FONT, major_label_font_size=_FONT, value_font_size=_FONT),
}


def bars(labels: Sequence[str], series: Series, unit: str) -> Markup:
    """Draw a row for each label, with a bar and its margin for each series."""
    height = 40 + len(labels) * (10 + 16 * len(series))
    chart = pygal.HorizontalBar(**_COMMON, height=height, rounded_bars=2, truncate_label=22)
    # pygal draws rows from the bottom up.
    return _draw(chart, labels[::-1], {name: row[::-1] for name, row in series.items()}, unit)


def distribution(labels: Sequence[str], series: Series, unit: str) -> Markup:
    """Draw a column for each label, along an axis."""
    chart = pygal.Bar(
        **_COMMON,
        height=220,
        truncate_label=-1,
        x_labels_major_every=-(-len(labels) // 14),
        show_minor_x_labels=False,
    )
    return _draw(chart, labels, series, unit)


def _draw(chart: Any, labels: Sequence[str], series: Series, unit: str) -> Markup:
    scale = 100 if unit == "share" else 1
    chart.x_labels = list(labels)
    chart.value_formatter = lambda value: f"{value:g}{'%' * (unit == 'share')}"
    tops = [(each.value or 0) + (each.margin or 0) for row in series.values() for each in row]
    values = [each.value or 0 for row in series.values() for each in row]
    highest = max(tops) * 1.05
    if unit == "share" and all(value <= 1 for value in values):
        highest = min(highest, 1)
    chart.range = (min(0, *values) * scale, max(highest, 0) * scale or 1)
    for name, row in series.items():
        points = []
        for label, figure in zip(labels, row, strict=True):
            about = ", ".join(filter(None, [label, name]))
            point: dict[str, Any] = {"tooltip": f"{about}: {wording.with_margin(figure, unit)}"}
            point["value"] = None if figure.value is None else figure.value * scale
            if figure.value is not None and figure.margin:
                low, high = figure.value - figure.margin, figure.value + figure.margin
                low = max(low * scale, chart.range[0])
                point["ci"] = {"low": low, "high": min(high * scale, chart.range[1])}
            points.append(point)
        chart.add(name, points)
    return _bare(chart.render_tree())


def _bare(svg: Any) -> Markup:
    """Drop pygal's script, style, dated comments, and the parts that only its script uses."""
    for child in [child for child in svg if child.tag != "g"]:
        svg.remove(child)
    for parent in list(svg.iter()):
        for child in [*parent.findall("desc"), *parent.findall("g[@style]")]:
            parent.remove(child)
    del svg.attrib["id"]
    return Markup(etree.tostring(svg, encoding="unicode"))
