"""`tablerules rules`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablerules.cli import _options

if TYPE_CHECKING:
    from tablerules.engine.catalog import Catalog
    from tablerules.engine.description import Description, Value


@click.command()
@click.argument("name", required=False)
@_options.plugin_option
def rules(name: str | None, plugins: tuple[Path, ...]) -> None:
    """List the installed rules and shipped rulesets.

    With a rule's NAME, show its options, stats and commands.
    """
    from tablerules.api.fields import slug
    from tablerules.engine.description import describe
    from tablerules.loading.shipped import shipped_rulesets

    catalog = _options.load_catalog(plugins)
    page = click.HelpFormatter(max_width=100)
    if name is None:
        _write_list(page, catalog)
    elif (name := slug(name)) in shipped_rulesets() and name not in catalog.names:
        page.write_text(f"`{name}` is a ruleset: `tablerules check {name}` says what it does.")
    else:
        _write_rule(page, describe(name, catalog.rule(name)))
    click.echo(page.getvalue().rstrip())


def _write_list(page: click.HelpFormatter, catalog: "Catalog") -> None:
    from tablerules.api.commands import summary_of
    from tablerules.engine.catalog import PluginError
    from tablerules.loading.shipped import shipped_rulesets

    usable, broken = [], []
    for name in catalog.names:
        try:
            usable.append((name, summary_of(catalog.rule(name))))
        except PluginError as error:
            broken.append((name, str(error)))
    _write_section(page, "Rules", usable)
    _write_section(page, "Rules that cannot be used", broken)
    _write_section(page, "Rulesets", [(name, _title(name)) for name in shipped_rulesets()])
    page.write_paragraph()
    page.write_text("For more: `tablerules rules RULE` or `tablerules check RULESET`.")


def _title(shipped: str) -> str:
    from tablerules.loading.ruleset_files import Draft, Spot

    draft = Draft()
    draft.read_reference(shipped, Spot("ruleset", None))
    if draft.problems:
        return f"Cannot be used: {draft.problems[0]}"
    on = ", ".join(name for name, setting in draft.settings.items() if setting.on)
    return f"{draft.name}: {on or 'no rules'}"


def _write_rule(page: click.HelpFormatter, rule: "Description") -> None:
    page.write_text(f"{rule.name}: {rule.summary}")
    if rule.needs:
        page.write_text(f"Needs {', '.join(rule.needs)}.")
    _write_section(page, "Options", _rows(rule.options, "Required."))
    _write_section(page, "Stats", _rows(rule.stats, ""))
    commands = []
    for command in rule.commands:
        commands.append((command.name, f"{command.description} ({command.sender})"))
        commands += [(f"  {name}", text) for name, text in _rows(command.arguments, "Required.")]
    _write_section(page, "Commands", commands)


def _rows(values: "Iterable[Value]", without_default: str) -> list[tuple[str, str]]:
    rows = []
    for value in values:
        default = f"Default: {value.default}." if value.default else without_default
        rows.append((value.name, f"{value.description} Takes {value.takes}. {default}".strip()))
    return rows


def _write_section(page: click.HelpFormatter, title: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        with page.section(title):
            page.write_dl(rows)
