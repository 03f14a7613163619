"""The command line. Each module here is one command, imported only when it is needed."""

import atexit
import gc
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from tablerules.api.errors import CommandError
from tablerules.engine.catalog import PluginError
from tablerules.loading.problems import LoadError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in iter_modules(__path__))
        return sorted(name.rstrip("_").replace("_", "-") for name in modules if name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = "import_" if cmd_name == "import" else cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CommandError, LoadError, PluginError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablerules")
def main() -> None:
    """House rules for your virtual tabletop."""
    # At Python's own threshold the collector slows every start, and on a busy server it goes
    # through all the tables again and again while they wait.
    gc.set_threshold(20_000)
    # Otherwise it takes every module apart on the way out.
    atexit.register(gc.freeze)
