"""The tutorial, followed as it is written, up to the upload."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import server
from support.plugins import Environment, unwrapped
from support.reference import DOCS
from tablerules.testing import NonConforming, check_rule

TUTORIAL = (DOCS / "plugins" / "tutorial.md").read_text(encoding="utf-8")
STEPS = re.compile(r"Save this as `([^`]+)`:\n\n```\w+\n(.*?)```|^\$ (.*?)\n([^$`]*)", re.S | re.M)


def play_momentum(table):
    for who in table.gm.view["combatants"]:
        table.gm.do("remove", who=who["id"])
    table.gm.do("add", name="Orc", number=2)
    for command in ("start", "next", "next"):
        table.gm.do(command)
    (actor,) = table.gm.view["turn"]["actors"]
    (row,) = (who for who in table.gm.view["combatants"] if who["id"] == actor)
    button = row["widgets"]["momentum.surge"]["value"]

    table.gm.do(button["do"], **button["args"])

    assert [slot["label"] for slot in table.gm.view["order"]][1] == "Surge"
    table.gm.do("end")
    table.kill()


def test_the_tutorial_leads_from_one_file_to_an_installed_wheel(tmp_path, monkeypatch, serve):
    environment = Environment(tmp_path / "venv")
    monkeypatch.setattr(server, "TABLERULES", [environment.python, "-m", "tablerules"])
    monkeypatch.chdir(tmp_path)
    steps = STEPS.findall(TUTORIAL)
    assert len(steps) == TUTORIAL.count("\n$ ") + TUTORIAL.count("Save this as")

    for file, contents, command, expected in steps:
        match shlex.split(command):
            case []:
                Path(file).write_text(contents, encoding="utf-8")
            case ["cd", folder]:
                monkeypatch.chdir(folder)
            case ["cp", source, target]:
                shutil.copy(source, target)
            case ["tablerules", "serve", *arguments]:
                play_momentum(serve(*arguments))
            case ["python", "-m", *arguments] | arguments:
                assert unwrapped(expected) in unwrapped(environment.run(*arguments, cwd="."))

    found = environment.run("pip", "show", "--files", "tablerules-momentum", cwd=tmp_path)
    assert "momentum.yaml" in found


def test_the_slip_that_the_tutorial_suggests_is_caught():
    rule = next(contents for file, contents, *_ in STEPS.findall(TUTORIAL) if file == "momentum.py")
    defined = {"__name__": __name__}
    exec(rule.replace("{who} surges", "{who.name} surges"), defined)

    with pytest.raises(NonConforming, match=r"secrets: .* surges"):
        check_rule("momentum", defined["MomentumRule"], options={"cost": 1})
