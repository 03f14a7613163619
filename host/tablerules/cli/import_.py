"""`tablerules import`."""

import shlex
from pathlib import Path

import click

from tablerules.cli import _options


@click.command("import")
@click.argument("file", type=_options.PATH)
@click.option("--table", metavar="NAME", help="What to call it here.  [default: its own name]")
@_options.data_option
@_options.plugin_option
def import_(file: Path, table: str | None, data: Path, plugins: tuple[Path, ...]) -> None:
    """Add a table that `tablerules export` saved. No table is ever replaced."""
    from marshmallow import ValidationError

    from tablerules.api.fields import Text
    from tablerules.hosting.moving import MOST_FILE_BYTES, import_table, read_export
    from tablerules.hosting.opening import LAST_TABLE
    from tablerules.loading.problems import printable
    from tablerules.store.folder import open_store

    try:
        if file.stat().st_size > MOST_FILE_BYTES:
            raise click.ClickException(f"{file} is past the limit of {MOST_FILE_BYTES:,} bytes.")
        with file.open("rb") as stream:
            content = stream.read(MOST_FILE_BYTES)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be read: {error.strerror}.") from None
    archive, not_running = read_export(content, _options.load_catalog(plugins))
    try:
        archive.name = Text("The table's name.").deserialize(printable(table or archive.name))
    except ValidationError as error:
        raise click.ClickException(f"Name the table with --table. {error.messages[0]}") from None
    with open_store(data) as store:
        import_table(store, archive)
        if store.setting(LAST_TABLE) is None:
            store.set_setting(LAST_TABLE, archive.name)
    for reason in not_running:
        click.echo(
            f"Warning: a rule will not run, but keeps its state: {printable(reason)}", err=True
        )
    command = ["tablerules", "serve", "--table", archive.name, "--data", str(data)]
    click.echo(f"Imported `{archive.name}`. To play on: {shlex.join(command)}")
