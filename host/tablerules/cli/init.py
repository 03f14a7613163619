"""`tablerules init`."""

from pathlib import Path

import click

RULESET_FILE = "my-rules.yaml"


@click.command()
@click.argument("shipped", required=False)
def init(shipped: str | None) -> None:
    """Copy a commented ruleset and a sample party into this folder.

    SHIPPED is the ruleset to start from; `tablerules rules` lists them. Nothing is overwritten.
    """
    from tablerules.api.errors import did_you_mean
    from tablerules.api.fields import slug
    from tablerules.hosting.opening import FIRST_RULESET
    from tablerules.loading.shipped import shipped_rulesets, shipped_samples

    rulesets, samples = shipped_rulesets(), shipped_samples()
    name = slug(shipped or FIRST_RULESET)
    if name not in rulesets:
        raise click.ClickException(
            f"no shipped ruleset `{shipped}`{did_you_mean(name, rulesets)}"
            f" There are: {', '.join(rulesets)}."
        )
    copies = {
        RULESET_FILE: rulesets[name],
        "party.yaml": samples["party"],
        "foes.yaml": samples["foes"],
    }
    for target, source in copies.items():
        try:
            with Path(target).open("xb") as file:
                file.write(source.read_bytes())
            click.echo(f"Wrote {target}")
        except FileExistsError:
            click.echo(f"Kept {target}, which already exists")
        except OSError as error:
            raise click.ClickException(f"{target} cannot be written: {error.strerror}.") from None
    click.echo(f"To play: tablerules serve {RULESET_FILE} --party party.yaml --foes foes.yaml")
