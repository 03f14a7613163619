import base64
import json
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.server import Client, Server
from tablerules.cli import main

RULES = "rules: [card-initiative, reshuffle, interrupts]"
PARTY = "party: [{name: Ada, dex: 16}]\nfoes: [{name: Orc, number: 3}, {name: Spy, hidden: yes}]"


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def write_files(folder):
    (folder / "rules.yaml").write_text(RULES)
    (folder / "party.yaml").write_text(PARTY)
    return folder / "rules.yaml", "--party", folder / "party.yaml"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A server in mid-fight, and its table as exported while it ran."""
    folder = tmp_path_factory.mktemp("old-machine")
    with closing(Server(folder / "data", *write_files(folder))) as server:
        server.start()
        server.ada = server.invite("Ada")
        server.gm.do("save-encounter", name="Orcs")
        for command in ("next", "next", "next", "undo"):
            server.gm.do(command, id=None)
        server.exported = run("export", "-", "--data", server.data).stdout
        yield server


@pytest.fixture
def file(old, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.json").write_text(old.exported)
    return Path("table.json")


def test_a_table_plays_on_alike_on_another_machine(old, file, serve, tmp_path):
    assert run("import", file, "--data", "data").exit_code == 0
    new = serve(*write_files(tmp_path))
    assert new.gm.token != old.gm.token
    assert Client(new, old.ada.token).view["order"] == old.ada.view["order"]
    for command in ["redo", "undo", "undo", *["next"] * 6]:
        for server in (old, new):
            server.gm.do(command)
        before, after = old.gm.view, new.gm.view
        for key in ("round", "turn", "order", "combatants", "encounters", "can_undo", "can_redo"):
            assert after[key] == before[key]
    assert new.gm.get("log.md").text == old.gm.get("log.md").text


def test_the_file_has_a_version_but_no_path_and_no_gm_token(old):
    assert json.loads(old.exported)["version"] == 1
    assert "old-machine" not in old.exported
    assert old.gm.token not in old.exported


def test_nothing_is_overwritten(old, file):
    assert "already exists" in run("export", file, "--data", old.data).stderr
    assert file.read_text() == old.exported
    run("import", file, "--data", "data")
    assert "already a table `default`" in run("import", file, "--data", "data").stderr
    assert run("import", file, "--data", "data", "--table", "copy").exit_code == 0
    copy = run("export", "-", "--data", "data", "--table", "copy").stdout
    assert json.loads(copy)["table"]["seats"] == []


def test_a_file_cannot_make_the_server_read_a_path_or_choose_the_gms_token(file, serve, tmp_path):
    (tmp_path / "private.yaml").write_text("name: Private\nrules: [rolled-initiative]")
    export = json.loads(file.read_text())
    source = {"reference": str(tmp_path / "private.yaml"), "key": "x"}
    export["table"]["documents"].append({"kind": "source", "name": "ruleset", "body": source})
    export["table"]["seats"].append({"token": "a" * 40, "role": "gm", "combatant": None})
    file.write_text(json.dumps(export))
    assert run("import", file, "--data", "data").exit_code == 0
    new = serve()
    assert new.gm.view["table"] == "default"
    assert Client(new, "a" * 40).get("view").status_code == 401
    assert not any(b"private.yaml" in part.read_bytes() for part in new.data.glob("*.sqlite3*"))


def packed(snapshot):
    return [{"label": "", "snapshot": base64.b64encode(zlib.compress(snapshot)).decode()}]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda e: e.update(version=2), "newer tablerules"),
        (lambda e: e.pop("format"), "not a whole file"),
        (lambda e: e["table"].update(step=99), "damaged"),
        (lambda e: e["table"].update(rev=0), "damaged"),
        (lambda e: e["table"].update(documents=[]), "damaged"),
        (lambda e: e["table"]["log"][0].update(entries=[7]), "damaged"),
        (lambda e: e["table"]["seats"][0].update(token=""), "damaged"),
        (lambda e: e["table"]["seats"].extend(e["table"]["seats"]), "damaged"),
        (lambda e: e["table"].update(step=0, steps=packed(b" " * 21_000_000)), "past the limit"),
    ],
)
def test_a_failed_import_changes_nothing(file, damage, message):
    damage(export := json.loads(file.read_text()))
    file.write_text(json.dumps(export))
    result = run("import", file, "--data", "data")
    assert (result.exit_code, Path("data").exists()) == (1, False)
    assert message in result.stderr


def test_the_log_is_exported_in_two_versions(old, file):
    run("export", "gm.md", "--data", old.data)
    run("export", "players.csv", "--for", "players", "--data", old.data)
    assert "- Joined: Spy *(secret)*" in Path("gm.md").read_text("utf-8")
    players = Path("players.csv").read_text("utf-8")
    assert "Joined: Ada" in players
    assert "Spy" not in players


def test_a_wrong_folder_or_table_is_named(old, file):
    assert "no saved tables" in run("export", "--data", "nowhere").stderr
    assert (
        "did you mean `default`?" in run("export", "--data", old.data, "--table", "defalt").stderr
    )
