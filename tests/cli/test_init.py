import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablerules.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*args):
    return CliRunner().invoke(main, args, catch_exceptions=False)


def test_the_command_that_init_prints_names_sound_files():
    arguments = run("init", "Drama Table").stdout.partition("tablerules serve")[2].split()
    report = json.loads(run("check", *arguments, "--json").stdout)
    assert "drama-cards" in report["rules"]
    assert {entry["side"] for entry in report["party"]} == {"party", "foes"}
    assert report["warnings"] == []
    assert Path("my-rules.yaml").read_text("utf-8").startswith("#")


def test_init_overwrites_nothing():
    Path("party.yaml").write_text("mine")
    assert "Kept party.yaml" in run("init").stdout
    assert Path("party.yaml").read_text() == "mine"
    assert Path("my-rules.yaml").exists()


def test_an_unknown_ruleset_writes_nothing():
    result = run("init", "pathfinder")
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert "did you mean `pathfinder-cards`?" in result.stderr
