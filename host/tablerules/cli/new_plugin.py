"""`tablerules new-plugin`."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

_TEMPLATES = Path(__file__).with_name("plugin_template")
_FILES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    "gitignore": ".gitignore",
    "rule.py": "src/$package/__init__.py",
    "py.typed": "src/$package/py.typed",
    "ruleset.yaml": "src/$package/$name.yaml",
    "test_rule.py": "tests/test_rule.py",
}
_LONGEST_NAME = 32


@click.command()
@click.argument("name")
def new_plugin(name: str) -> None:
    """Start a plugin: write the package tablerules-NAME/.

    It holds a small working rule called NAME, its tests and an example ruleset.
    """
    from tablerules.api.fields import slug
    from tablerules.api.rule import API_VERSION

    name = slug(name).removeprefix("tablerules-")
    folder, package = Path(f"tablerules-{name}"), f"tablerules_{name.replace('-', '_')}"
    _check(name, folder, package)
    words = {
        "name": name,
        "package": package,
        "rule_class": f"{name.title().replace('-', '')}Rule",
        "title": name.replace("-", " ").capitalize(),
        "api_version": API_VERSION,
    }
    try:
        for source, target in _FILES.items():
            template = Template((_TEMPLATES / f"{source}.in").read_text(encoding="utf-8"))
            path = folder / Template(target).substitute(words)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(template.substitute(words), encoding="utf-8")
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from None

    # uv makes environments that have no pip.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    click.echo(f"Wrote {folder}/. The rule is in src/{package}/__init__.py. To play it:\n")
    click.echo(f"  {pip} -e ./{folder}")
    click.echo(f"  tablerules serve {name} --table trial\n")
    click.echo("Its README says how to test and publish it.")


def _check(name: str, folder: Path, package: str) -> None:
    from tablerules.loading.plugins import installed_catalog
    from tablerules.loading.shipped import shipped_rulesets

    if len(name) > _LONGEST_NAME or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise click.ClickException(
            f"A name is up to {_LONGEST_NAME} letters (a to z), digits and hyphens, and starts with"
            " a letter, like `hero-points`."
        )
    if folder.exists():
        raise click.ClickException(f"{folder} is already here. Move it, or choose another name.")
    if name in installed_catalog().names or name in shipped_rulesets() or find_spec(package):
        raise click.ClickException(
            f"`{name}` is taken by an installed rule, ruleset or package. Choose another name."
        )
