"""`tablerules install-foundry`."""

from pathlib import Path

import click

from tablerules.cli import _options


@click.command()
@click.argument("folder", required=False, type=_options.PATH)
@click.option("--zip", "archive", type=_options.PATH, help="Write a zip to upload, instead.")
def install_foundry(folder: Path | None, archive: Path | None) -> None:
    """Copy the module into Foundry VTT.

    FOLDER is Foundry's user data folder; by default, the usual one on this system.
    """
    from tablerules_manifests import foundry_module

    if folder and archive:
        raise click.UsageError("Give FOLDER or --zip, not both.")
    try:
        if archive:
            with archive.open("xb") as file:
                file.write(foundry_module.zipped())
            click.echo(f"Wrote {archive}. Unpack it as Data/modules/{foundry_module.ID}.")
        else:
            target = foundry_module.install(folder or foundry_module.usual_data_folder())
            click.echo(f"Installed in {target}. Restart Foundry and enable it in your world.")
    except foundry_module.CannotInstall as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        where = error.filename or "the module"
        raise click.ClickException(f"Cannot write {where}: {error.strerror}.") from None
