"""`tablerules schema`."""

import json
from pathlib import Path
from typing import TextIO

import click

from tablerules.cli import _options


@click.command()
@_options.plugin_option
@click.option(
    "-o",
    "--output",
    type=click.File("w", encoding="utf-8"),
    default="-",
    help="The file to write.  [default: print it]",
)
def schema(plugins: tuple[Path, ...], output: TextIO) -> None:
    """Write a JSON Schema for rulesets, from the installed rules.

    For completion in an editor, save it as ruleset.schema.json and begin your ruleset with:

    \b
    # yaml-language-server: $schema=ruleset.schema.json
    """
    from tablerules.loading.ruleset_schema import ruleset_schema

    document = ruleset_schema(_options.load_catalog(plugins))
    click.echo(json.dumps(document, indent=2, default=str), file=output)
