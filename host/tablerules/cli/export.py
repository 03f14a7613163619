"""`tablerules export`."""

import os
from functools import partial
from pathlib import Path

import click

from tablerules.cli import _options


@click.command()
@click.argument("file", type=_options.PATH, required=False)
@_options.table_option
@_options.data_option
@click.option(
    "--for",
    "readers",
    type=click.Choice(["gm", "players"]),
    default="gm",
    show_default=True,
    help="Whose version of the log.",
)
def export(file: Path | None, table: str | None, data: Path, readers: str) -> None:
    """Save a whole table as one file, or its log.

    A FILE that ends in .md or .csv gets the log. Any other gets the table, for `tablerules import`;
    `-` prints it. The default is the table served last, which may be running. Nothing is
    overwritten.
    """
    from tablerules.api.seats import GM, ONLOOKER
    from tablerules.hosting.log_export import LOG_FORMATS, export_log
    from tablerules.hosting.moving import export_table, file_name
    from tablerules.hosting.opening import LAST_TABLE
    from tablerules.store.archive import saved_table
    from tablerules.store.folder import STORE_NAME, inspect

    suffix = file.suffix.casefold().removeprefix(".") if file else ""
    if readers == "players" and suffix not in LOG_FORMATS:
        raise click.UsageError("Only the log has a players' version; name a .md or .csv FILE.")
    store = data / STORE_NAME
    if not store.is_file():
        raise click.ClickException(f"{data} has no saved tables; name the folder with --data.")
    inspect(store)
    with saved_table(store, table, named_by=LAST_TABLE) as saved:
        name = saved.head.name
        if suffix in LOG_FORMATS:
            content = export_log(saved, GM if readers == "gm" else ONLOOKER, suffix)
        else:
            content = export_table(saved)
    if file == Path("-"):
        click.echo(content)
        return
    file = file or Path(file_name(name, "tablerules.json"))
    _write_new(file, content, mode=0o600 if readers == "gm" else 0o666)
    what = "the log of" if suffix in LOG_FORMATS else "the table"
    click.echo(f"Wrote {what} `{name}` to {file}")


def _write_new(path: Path, content: bytes, mode: int) -> None:
    try:
        with open(path, "xb", opener=partial(os.open, mode=mode)) as file:
            try:
                file.write(content)
                file.flush()
            except OSError:
                path.unlink()
                raise
    except FileExistsError:
        raise click.ClickException(f"{path} already exists; name another file.") from None
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
