"""Fill in the manual's reference sections from the code: `python tests/docs [PAGE ...]`."""

import sys
from importlib import import_module
from pathlib import Path

import click

sys.path[0] = str(Path(__file__).parents[1])


@click.command(help=__doc__)
@click.argument("only", nargs=-1, type=click.Path(exists=True, resolve_path=True, path_type=Path))
def main(only):
    reference = import_module("support.reference")
    faults = []
    for page in only or reference.PAGES:
        try:
            text = reference.refreshed(page)
        except reference.BadPage as fault:
            faults.append(str(fault))
            continue
        if text != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8")
            click.echo(f"Updated {page.relative_to(reference.DOCS)}")
    if faults:
        raise click.ClickException("\n".join(faults))


if __name__ == "__main__":
    main()
