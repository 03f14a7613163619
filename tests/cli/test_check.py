import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablerules.cli import main
from tablerules.loading.shipped import shipped_rulesets


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("party.csv").write_text("Name,Dex,Class,AC\nAda,16,Rogue 5,15")


def check(*args):
    return CliRunner().invoke(main, ["check", *args], catch_exceptions=False)


def test_check_says_what_was_understood_and_what_was_ignored():
    result = check("pathfinder-cards", "--party", "party.csv")
    assert result.exit_code == 0
    for said in ("a black joker", "aces: low", "Ada", "initiative_mod 3", "ignored `AC`"):
        assert said in " ".join(result.stdout.split())


def test_json_has_defaults_and_derived_stats_even_for_a_rule_that_is_off():
    Path("rules.yaml").write_text("rules: [reshuffle]")
    report = json.loads(check("rules.yaml", "--party", "party.csv", "--json").stdout)
    assert (report["ok"], report["rules"]["reshuffle"]) == (True, {"when": "every-round"})
    (ada,) = report["party"]
    assert (ada["name"], ada["side"], ada["pc"]) == ("Ada", "party", True)
    derived = {"dex_mod": 3, "initiative_mod": 3, "level": 5}
    assert ada["stats"] == {"dex": 16, "classes": {"rogue": 5}} | derived
    assert report["warnings"] == ["party.csv: ignored `AC`."]


def test_the_faults_of_the_ruleset_and_the_party_come_together():
    Path("rules.yaml").write_text("rules:\n  joker: on")
    result = check("rules.yaml", "--foes", "nobody.csv", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["ok"], len(report["errors"])) == (1, False, 2)
    assert "rules.yaml, line 2: no rule `joker`; did you mean `jokers`?" in result.stderr
    assert "nobody.csv: cannot be read" in result.stderr


@pytest.mark.parametrize("name", shipped_rulesets())
def test_every_shipped_ruleset_checks(name):
    assert "is ready to play" in check(name).stdout
    assert json.loads(check(name, "--json").stdout)["warnings"] == []
