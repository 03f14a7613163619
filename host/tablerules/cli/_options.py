"""Options that several commands share. Commands import the rest lazily, to keep `--help` quick."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tablerules.engine.catalog import Catalog
    from tablerules.loading.party import PartyFile

PATH = click.Path(path_type=Path)

party_option = click.option(
    "--party", multiple=True, type=PATH, help="A file or folder of characters. Repeatable."
)
foes_option = click.option(
    "--foes", multiple=True, type=PATH, help="A file or folder of foes. Repeatable."
)
plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    type=PATH,
    help="A one-file rule to try. It runs as Python, so name only files you trust. Repeatable.",
)
table_option = click.option("--table", metavar="NAME", help="Which saved table.")


def _default_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tablerules", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, file_okay=False),
    default=_default_data_folder,
    help="Where tables are saved.  [default: your user data folder]",
)


def load_catalog(plugins: Sequence[Path]) -> "Catalog":
    from tablerules.loading.plugins import installed_catalog

    catalog = installed_catalog(plugins)
    for warning in catalog.warnings:
        click.echo(f"Warning: {warning}", err=True)
    return catalog


def load_party_files(
    party: Sequence[Path], foes: Sequence[Path], catalog: "Catalog"
) -> "list[PartyFile]":
    from tablerules.loading.party import load_parties

    return load_parties({"party": party, "foes": foes}, catalog)
