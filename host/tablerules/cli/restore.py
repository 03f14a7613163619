"""`tablerules restore`."""

from pathlib import Path

import click

from tablerules.cli import _options


@click.command()
@click.argument("backup", required=False, type=click.Path(exists=True, path_type=Path))
@_options.data_option
def restore(backup: Path | None, data: Path) -> None:
    """Go back to an automatic backup.

    BACKUP is a file in the data folder's `backups`; by default, the newest. What it replaces is
    moved aside, not deleted.
    """
    from tablerules.store import backups
    from tablerules.store.folder import inspect, locked

    with locked(data) as store:
        backup = backup or next(iter(backups.backups_of(store)), None)
        if backup is None:
            raise click.ClickException(f"There is no backup in {data}.")
        inspect(backup)
        try:
            aside = backups.restore(store, backup)
        except OSError as error:
            raise click.ClickException(f"Could not restore {backup}: {error.strerror}.") from None
    click.echo(f"Restored {backup}. The store that it replaced is in {aside}.")
