"""Plugins as they are installed or named on the command line, sound and broken."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from support.plugins import SOUND_RULE, Site, unwrapped
from support.server import tablerules
from tablerules.cli import main

HEAD = "from dataclasses import dataclass\nfrom tablerules import *\n"


def rule(body, state="None"):
    return f"{HEAD}class Mine(Rule[{state}]):\n    {body}\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.yaml").write_text("rules: [lucky-break]\n")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")


def check_file(path, source):
    path.write_text(source)
    return CliRunner().invoke(main, ["check", "house.yaml", "--plugin", str(path)])


def test_a_one_file_rule_is_named_after_its_file_and_runs_only_when_it_is_given(tmp_path, serve):
    (tmp_path / "lucky_break.py").write_text(f"print('noise')\n{SOUND_RULE}")

    server = serve("house.yaml", "--plugin", "lucky_break.py")

    assert server.invite().feed().receive("view")["view"]["widgets"]["lucky-break.hello"]

    server.kill()
    resumed = serve().gm
    assert resumed.do("add", name="Orc")["ids"]
    assert any(notice.get("rule") == "lucky-break" for notice in resumed.view["notices"])


@pytest.mark.parametrize(
    "named", ["lucky-break", "lucky_break.py", "./lucky_break.py", "lucky_break:Mine"]
)
def test_a_ruleset_alone_never_runs_a_file(tmp_path, named):
    (tmp_path / "lucky_break.py").write_text(f"open('ran', 'w').close()\n{SOUND_RULE}")
    (tmp_path / "house.yaml").write_text(f"rules: ['{named}']\n")

    result = CliRunner().invoke(main, ["check", "house.yaml"])

    assert result.exit_code == 1
    assert "pip install" in result.output
    assert "uv " in result.output
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("\nimport no_such_module", "No module named 'no_such_module' (lucky_break.py, line 2)"),
        ("def oops(:", "SyntaxError"),
        ("raise SystemExit(3)", "failed to import: SystemExit"),
        (rule("api_version = 2"), "needs version 2 of the plugin API"),
        (rule("@hook\n    def turn_startd(self): ..."), "did you mean `turn_started`?"),
        (rule("@hook\n    def turn_started(self, whom): ..."), "whom"),
        (rule("def turn_started(self): ..."), "`turn_started` without `@hook`"),
        (rule("def turn_startd(self): ..."), "If it is the hook `turn_started`"),
        (rule("needs = ('card-initiative',)\n    def build_deck(self): ..."), "without `@hook`"),
        (rule("needs = ('dice')"), "`needs` as a tuple"),
        (rule("needs = ('nothing-has-this',)"), "which is not installed"),
        (rule("option_fields = {'size': 3}"), "`option_fields` as a mapping"),
        (rule("@command(who=str)\n    def go(self, who): ..."), "the arguments of `go`"),
        (rule("def __init__(self, *args): 1 / 0"), "ZeroDivisionError"),
        (
            f"{HEAD}@dataclass\nclass S:\n    n: int\n" + rule("...", "S"),
            "a default for everything",
        ),
    ],
)
def test_a_faulty_rule_is_refused_by_name(tmp_path, source, said):
    result = check_file(tmp_path / "lucky_break.py", source)

    assert result.exit_code == 1
    assert "`lucky-break`" in result.output
    assert said in result.output


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("lucky_break.py", HEAD, "one subclass of `tablerules.Rule`, not 0"),
        ("lucky_break.py", rule("...") + "class Other(Rule[None]): ...", "not 2"),
        ("lucky_break.txt", SOUND_RULE, "ends in `.py`"),
        ("jokers.py", SOUND_RULE, "already a rule `jokers`; rename the file"),
    ],
)
def test_a_file_that_is_not_one_new_rule_is_refused(tmp_path, name, source, said):
    result = check_file(tmp_path / name, source)

    assert result.exit_code == 1
    assert name in result.output
    assert said in result.output


def test_a_file_may_have_its_own_base_class(tmp_path):
    source = rule("...") + "class Derived(Mine): ..."

    assert check_file(tmp_path / "lucky_break.py", source).exit_code == 0


def test_unused_plugins_are_not_imported_and_so_harm_nobody(site, tmp_path):
    site.install(
        "aaa", "open('ran', 'w').close(); 1 / 0", rules={"aaa": "Mine"}, rulesets={"a": None}
    )
    (tmp_path / "house.yaml").write_text("rules: [initiative-deck]\n")
    (tmp_path / "party.yaml").write_text("party: [{name: Ada, initiative_mod: 3}]\n")

    result = tablerules("check", "house.yaml", "--party", "party.yaml", env=site.env)

    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "ran").exists()


def test_broken_plugins_and_taken_names_are_listed_with_the_reason(site):
    site.install("tablerules-one", rules={"twin": "Mine", "jokers": "Mine", "Odd_Name": "Mine"})
    site.install("tablerules-two", rules={"twin": "Mine", "not-a-rule": "hook", "gone": "Gone"})

    result = tablerules("rules", env=site.env)

    listed = unwrapped(result.stdout)
    assert result.returncode == 0
    assert "tablerules-one and tablerules-two each have a rule `twin`" in listed
    assert "`not-a-rule` is not a subclass" in listed
    assert "`gone` failed to import" in listed
    assert "odd-name Says hello." in listed
    assert "jokers Adds a red" in listed
    assert "the rule `jokers` of tablerules-one is ignored" in result.stderr


def test_a_package_brings_a_ruleset_a_deck_and_a_reader(site, tmp_path):
    site.install(
        "tablerules-saga",
        """
        from marshmallow import Schema
        from tablerules import Rule, fields

        class Row(Schema):
            title = fields.Text("The title.")

        class Saga(Rule[None]):
            option_fields = {"deck": fields.Rows("The deck.", Row, shipped="runes")}

        def read(document, reading):
            return [{"name": document["hero"]}] if "hero" in document else None
        """,
        files={
            "saga.yaml": "rules: [saga]",
            "pathfinder-cards.yaml": "rules: [not-the-shipped-one]",
            "decks/runes.csv": "title\nFrost\n",
        },
        rules={"saga": "Saga"},
        rulesets={"saga": None},
        readers={"saga": "read"},
    )
    (tmp_path / "house.yaml").write_text("extends: saga\n")
    (tmp_path / "hero.json").write_text('{"hero": "Sigrun"}')

    result = tablerules("check", "house.yaml", "--party", "hero.json", "--json", env=site.env)

    checked = json.loads(result.stdout)
    assert checked["ok"], checked
    assert [who["name"] for who in checked["party"]] == ["Sigrun"]
    assert checked["rules"]["saga"]["deck"] in ("runes", [{"title": "Frost"}])
    assert tablerules("check", "pathfinder-cards", env=site.env).returncode == 0


def test_pytest_does_not_load_the_engine_until_a_test_asks():
    code = "import sys, tablerules.testing.fixtures; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "tablerules.testing.fixtures" in loaded
    assert not [name for name in loaded if name.startswith(("tablerules.engine", "flask"))]
