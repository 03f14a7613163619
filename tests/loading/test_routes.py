import csv
import io
from contextlib import closing

import pytest
from markdown_it import MarkdownIt

from support.files import workbook
from support.server import Server

AWKWARD = ["=1+1", "@Ada;=2", "<b>[x](http://a.example)</b> *y*", "1. # z"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("data"), "plain-d20")) as server:
        gm = server.start().gm
        for name in AWKWARD:
            gm.do("add", name=name, side="party")
        gm.do("add", name="Spy", hidden=True)
        for command in ["start", *["next"] * 5]:
            gm.do(command)
        yield server
        assert "Traceback" not in server.stderr


def upload(client, name, content, side="foes"):
    return client.request("POST", "files", params={"name": name, "side": side}, content=content)


def test_an_upload_is_understood_and_changes_nothing_until_it_is_added(server):
    before = server.gm.view["rev"]
    book = workbook(Sheet=[["Monster", "Qty", "Init", "AC"], ["Orc", 2, 17, 13]])
    reply = upload(server.gm, "foes.xlsx", book).json()
    assert (reply["ignored"], len(reply["warnings"]), server.gm.view["rev"]) == (["AC"], 1, before)
    assert len(server.gm.do("add-many", combatants=reply["combatants"])["ids"]) == 2


def test_an_upload_may_be_larger_than_a_command_but_has_a_limit(server):
    assert upload(server.gm, "a.json", '["Orc"]' + " " * 2_000_000).status_code == 200
    assert upload(server.gm, "a.json", b" " * 20_000_001).status_code == 413
    assert upload(server.gm, "a.json", iter([b'["Orc"]', b" " * 20_000_000])).status_code == 413
    assert upload(server.gm, "a.yaml", "[" * 99).status_code == 413


def test_an_uploads_name_is_never_opened(server, tmp_path):
    (tmp_path / "real.csv").write_text("name\nAda")
    reply = upload(server.gm, str(tmp_path / "real.csv"), b"")
    assert reply.status_code == 400
    assert "has no combatants" in reply.json()["error"]["message"]


def test_only_the_gm_uploads_and_exports(server):
    player = server.invite(AWKWARD[0])
    assert upload(player, "a.csv", "name\nAda").status_code == 403
    assert player.get("export").status_code == 403
    export = server.gm.get("export")
    assert export.json()["format"] == "tablerules-table"
    assert 'filename="default.tablerules.json"' in export.headers["Content-Disposition"]


@pytest.mark.parametrize("path", ["log.md", "log.csv"])
def test_the_players_log_is_the_watchers_and_has_no_secret(server, path):
    players = server.gm.get(path, **{"for": "players"}).text
    assert players == server.invite().get(path).text
    assert "Spy" in server.gm.get(path).text
    assert "Spy" not in players + server.invite(AWKWARD[0]).get(path).text
    assert server.gm.get(path, **{"for": "player"}).status_code == 400


@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_becomes_a_formula(server, delimiter):
    text = server.gm.get("log.csv").content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert "'=1+1's turn" in text
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_no_name_becomes_markup(server):
    tokens = MarkdownIt().parse(server.gm.get("log.md", **{"for": "players"}).text)
    parts = [child for token in tokens for child in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    assert {f"{name}'s turn" for name in AWKWARD} <= {part.content for part in parts}
