"""`tablerules check`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tablerules.cli import _options

if TYPE_CHECKING:
    from tablerules.engine.catalog import Catalog
    from tablerules.loading.checking import Checked

_FLAGS = ("hidden", "defeated", "reveal", "event")


@click.command()
@click.argument("ruleset")
@_options.party_option
@_options.foes_option
@_options.plugin_option
@click.option("--json", "as_json", is_flag=True, help="Print what was understood as JSON.")
def check(
    ruleset: str,
    party: tuple[Path, ...],
    foes: tuple[Path, ...],
    plugins: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Say what a ruleset and party files mean, or what is wrong with them.

    RULESET is a file or a shipped name. Nothing is changed. The exit status is 1 if there are
    faults, and 0 if there are none or only warnings.
    """
    from msgspec import json

    from tablerules.loading.checking import check_files

    catalog = _options.load_catalog(plugins)
    checked = check_files(ruleset, {"party": party, "foes": foes}, catalog)
    if as_json:
        click.echo(json.encode(checked, enc_hook=str))
    elif checked.ok:
        page = click.HelpFormatter(max_width=100)
        _write_rules(page, checked, catalog)
        _write_party(page, checked.party)
        click.echo(page.getvalue().rstrip())
        if checked.warnings:
            click.echo("".join(f"\nWarning: {warning}" for warning in checked.warnings))
    if not checked.ok:
        raise click.ClickException("\n".join(checked.errors))


def _write_rules(page: click.HelpFormatter, checked: "Checked", catalog: "Catalog") -> None:
    from tablerules.api.commands import summary_of

    page.write_text(f"{checked.name} is ready to play.")
    for name, options in checked.rules.items():
        rule = catalog.rule(name)
        with page.section(name):
            page.write_text(summary_of(rule))
            for option, value in options.items():
                page.write_text(f"{option}: {_said(value)}")
                with page.indentation(), page.indentation():
                    page.write_text(rule.option_fields[option].metadata.get("description", ""))
    if not any(hasattr(catalog.rule(name), "plan_round") for name in checked.rules):
        page.write_paragraph()
        page.write_text("No rule makes the turn order, so everyone acts in the order of joining.")
    if checked.players_may:
        page.write_paragraph()
        page.write_text(f"Players may also use {', '.join(checked.players_may)}.")


def _write_party(page: click.HelpFormatter, party: Sequence[Mapping[str, Any]]) -> None:
    for side in dict.fromkeys(entry["side"] for entry in party):
        with page.section(f"Side {side}"):
            page.write_dl([(_name(e), ", ".join(_facts(e))) for e in party if e["side"] == side])


def _name(entry: Mapping[str, Any]) -> str:
    return f"{entry['name']} x{entry['number']}" if entry["number"] > 1 else str(entry["name"])


def _facts(entry: Mapping[str, Any]) -> Iterator[str]:
    yield from (flag for flag in _FLAGS if entry[flag])
    yield from (f"{field} {entry[field]}" for field in ("group", "alias") if entry[field])
    yield from (f"{stat} {_said(value)}" for stat, value in entry["stats"].items())


def _said(value: Any) -> str:
    if isinstance(value, Mapping) and value:
        pairs = (str(k) if v is None else f"{k} {_said(v)}" for k, v in value.items())
        return f"({', '.join(pairs)})"
    if isinstance(value, list | tuple) and value:
        return f"[{', '.join(map(_said, value))}]"
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value) if value or value == 0 else "none"
