import tomllib

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from support import server
from support.plugins import Environment, unwrapped
from tablerules.cli import main


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("venv"))


@pytest.fixture(scope="module")
def package(environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    environment.run("tablerules", "new-plugin", "Hero Points", cwd=folder)
    return folder / "tablerules-hero-points"


@pytest.fixture(scope="module")
def installed(environment, package):
    environment.run("build", cwd=package)
    environment.run("pip", "install", *package.glob("dist/*.whl"), cwd=package)
    return environment


@pytest.fixture
def table(installed, serve, monkeypatch):
    monkeypatch.setattr(server, "TABLERULES", [installed.python, "-m", "tablerules"])
    table = serve("hero-points")
    table.gm.do("add", name="Ada", side="party")
    return table


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("pytest", "3 passed"),
        ("ruff check", "All checks passed"),
        ("ruff format --check", "already formatted"),
        ("mypy --strict", "no issues found in 2 source files"),
    ],
)
def test_the_untouched_package_passes(environment, package, command, said):
    assert said in environment.run(*command.split(), cwd=package)


def test_installing_it_can_fetch_no_package_called_tablerules(package):
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]

    assert "tablerules" not in str([project["dependencies"], project["optional-dependencies"]])


def test_once_installed_its_rule_and_ruleset_are_listed(installed, tmp_path):
    listed = unwrapped(installed.run("tablerules", "rules", cwd=tmp_path))

    assert "hero-points Gives everyone a few points" in listed
    assert "hero-points Hero points:" in listed


def test_once_installed_it_is_in_the_feed(table):
    feed = table.invite("Ada").feed()

    assert feed.do("hero-points.spend")["ok"]

    feed.send(do="poll")
    while feed.receive("view")["view"]["rev"] < table.gm.view["rev"]:
        pass
    assert feed.view["combatants"][0]["widgets"]["hero-points.left"]["text"] == "2/3"


def test_once_installed_it_is_on_a_players_page(table, browser):
    with browser.new_page() as page:
        page.goto(f"{table.url}/#{table.invite('Ada').token}")

        page.get_by_role("button", name="Spend a point").first.click()

        expect(page.get_by_text("Ada spends a point").first).to_be_attached()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("../up", "A name is"),
        ("7up", "starts with a letter"),
        ("x" * 33, "up to 32"),
        ("jokers", "is taken"),
        ("pathfinder-cards", "is taken"),
        ("plugins", "is taken"),
        ("mine", "already here"),
    ],
)
def test_a_name_that_cannot_work_is_refused_and_nothing_is_written(
    tmp_path, monkeypatch, name, said
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tablerules-mine").mkdir()

    result = CliRunner().invoke(main, ["new-plugin", name])

    assert result.exit_code == 1
    assert said in result.output
    assert [path.name for path in tmp_path.rglob("*")] == ["tablerules-mine"]
