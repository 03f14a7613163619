"""`tablerules serve`."""

import json
from pathlib import Path

import click

from tablerules.cli import _options

DEFAULT_PORT = 7420


@click.command()
@click.argument("ruleset", required=False)
@_options.party_option
@_options.foes_option
@_options.plugin_option
@_options.table_option
@_options.data_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--lan", is_flag=True, help="Let phones and other machines on your network in.")
@click.option("--seed", type=int, help="Fix a new table's cards and dice.  [default: a secret]")
@click.option("--cert", type=_options.PATH, help="A PEM certificate, to serve https.")
@click.option("--key", type=_options.PATH, help="The certificate's private key.")
@click.option("--public-url", metavar="URL", help="The address of a proxy in front, for links.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's page.")
@click.option("--json", "as_json", is_flag=True, help="When ready, print the links as JSON.")
def serve(
    ruleset: str | None,
    party: tuple[Path, ...],
    foes: tuple[Path, ...],
    plugins: tuple[Path, ...],
    table: str | None,
    data: Path,
    port: int,
    lan: bool,
    seed: int | None,
    cert: Path | None,
    key: Path | None,
    public_url: str | None,
    no_browser: bool,
    as_json: bool,
) -> None:
    """Run the table.

    RULESET is a file or a shipped name. With none, the last table resumes or, the first time, a
    sample one opens. The same command run again resumes the table, with the same links.
    """
    from gevent import monkey

    # For the tables' locks. Patching the rest is slow, so the server uses gevent's own modules.
    monkey.patch_thread()

    from tablerules.loading.rulesets import load_ruleset
    from tablerules.server.listening import CannotListen
    from tablerules.server.running import Settings, run

    def ready(links: dict[str, str]) -> None:
        if as_json:
            click.echo(json.dumps(links))
            return
        click.echo(f"The GM's page: {links['gm_url']}")
        click.echo("Keep that link to yourself. Every move is saved; Ctrl-C stops the table.")
        if not no_browser:
            _open_browser(links["gm_url"])

    if key and not cert:
        raise click.UsageError("--key needs --cert.")
    catalog = _options.load_catalog(plugins)
    loaded = None if ruleset is None else load_ruleset(ruleset, catalog)
    files = _options.load_party_files(party, foes, catalog)
    for warning in [
        *(loaded.warnings if loaded else ()),
        *(n for file in files for n in file.notes),
    ]:
        click.echo(f"Warning: {warning}", err=True)
    settings = Settings(
        catalog=catalog,
        rule_files=[path.resolve() for path in plugins],
        ruleset=loaded,
        party_files=files,
        data=data,
        table=table,
        seed=None if seed is None else str(seed),
        port=port,
        lan=lan,
        certificate=cert,
        key=key,
        public_url=public_url,
    )
    try:
        run(settings, ready)
    except CannotListen as error:
        raise click.ClickException(str(error)) from None


def _open_browser(url: str) -> None:
    import webbrowser

    import gevent

    # Some launchers do not return until the browser closes.
    gevent.get_hub().threadpool.spawn(webbrowser.open, url)
