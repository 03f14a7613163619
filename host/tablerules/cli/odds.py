"""`tablerules odds`."""

import json
import secrets
import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path

import click

from tablerules.cli import _options


@click.command()
@click.argument("ruleset")
@_options.party_option
@_options.foes_option
@_options.plugin_option
@click.option("--against", metavar="RULESET", help="Another ruleset, to set beside the first.")
@click.option(
    "--fights",
    type=click.IntRange(1, 10_000_000),
    default=5000,
    show_default=True,
    metavar="N",
    help="How many to play. Four times as many halves the margins.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1000),
    default=3,
    show_default=True,
    metavar="N",
    help="How long each fight lasts.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat a report.  [default: a new one]")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--html",
    type=click.Path(path_type=Path, dir_okay=False, writable=True),
    help="Also write the report, with charts, as one web page.",
)
def odds(
    ruleset: str,
    party: tuple[Path, ...],
    foes: tuple[Path, ...],
    plugins: tuple[Path, ...],
    against: str | None,
    fights: int,
    rounds: int,
    seed: int | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Play-test a ruleset with your own party.

    RULESET is a file or a shipped name. Thousands of fights are played under its rules, to show
    who acts first, who waits longest and who gets two turns before a foe gets one.
    """
    from rich.console import Console, Group
    from rich.progress import Progress

    from tablerules.loading.rulesets import load_ruleset
    from tablerules.odds import report, terminal
    from tablerules.odds.cores import Cores, usable_cores
    from tablerules.odds.play_test import PlayTest

    if not party and not foes:
        raise click.UsageError("Say who fights, with --party FILE. `tablerules init` writes one.")
    if html and not html.parent.is_dir():
        raise click.BadParameter(f"there is no folder {html.parent}.", param_hint="--html")
    catalog = _options.load_catalog(plugins)
    named = [ruleset] if against is None else [ruleset, against]
    loaded = [load_ruleset(reference, catalog) for reference in named]
    rulesets = [each.ruleset for each in loaded]
    files = _options.load_party_files(party, foes, catalog)
    for warning in chain(*(each.warnings for each in loaded), *(file.notes for file in files)):
        click.echo(f"Warning: {warning}", err=True)
    entries = [entry for file in files for entry in file.entries]
    seed = secrets.randbelow(1_000_000) if seed is None else seed

    errors = Console(stderr=True)
    # It has no thread of its own, since the play-test may fork.
    bar = Progress(
        console=errors, auto_refresh=False, transient=True, disable=not errors.is_terminal
    )
    task = bar.add_task("Playing fights", total=fights * len(rulesets))

    def advance(played: int) -> None:
        bar.update(task, advance=played, refresh=True)

    cores = Cores(usable_cores(), plugins)
    # A stray `print` in a rule must not spoil the report.
    with redirect_stdout(sys.stderr), bar:
        found = PlayTest(catalog, entries, fights, rounds, seed, cores, advance).run(*rulesets)

    if as_json:
        click.echo(json.dumps(report.as_json(found)))
    else:
        Console().print(Group(*terminal.sections(found)))
    if html:
        from tablerules.odds.page import whole_page

        try:
            html.write_text(whole_page(found), encoding="utf-8")
        except OSError as error:
            raise click.ClickException(f"{html} could not be written: {error.strerror}.") from None
        click.echo(f"The report is in {html}", err=True)
