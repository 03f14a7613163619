"""The flat view, and the scripts that use plain HTTP."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from support.foundry import connector, new_table
from support.needs import need
from tablerules_manifests.connectors import connectors

LUA = shutil.which("lua5.2")
TABLETOP_SIMULATOR = Path(__file__).with_name("stand_in") / "tabletop_simulator.lua"
AWKWARD = """http://h/a'b"c\\d]$(x),{é}"""


@pytest.fixture
def table(companion):
    table = new_table(companion, [])
    table.do("add-many", combatants=[{"name": "[b]Ada<"}, {"name": "Orc", "hidden": True}])
    table.do("add", name="Goblin", number=2, group="Goblins")
    return table


def leaves(value):
    if not isinstance(value, dict | list):
        return [value]
    inner = value.values() if isinstance(value, dict) else value
    return [leaf for each in inner for leaf in leaves(each)]


def test_the_flat_view_has_no_booleans_or_nulls_and_always_the_same_keys(table):
    idle = table.get("flat").json()
    table.do("start")
    fighting = table.get("flat").json()
    assert idle.keys() == fighting.keys()
    assert {type(leaf) for leaf in leaves([idle, fighting])} == {int, str}
    assert (idle["turn_index"], idle["turn_name"]) == (-1, "")
    assert (fighting["turn_index"], fighting["turn_html"]) == (0, "&#91;b&#93;Ada&#60;")
    assert fighting["order"][2]["names"] == ["Goblin 1", "Goblin 2"]


def test_the_flat_view_is_the_seats_own_and_connectors_are_the_gms(table, companion):
    table.do("start")
    watcher = type(table)(companion, table.do("invite")["token"])
    assert "Orc" not in watcher.get("flat").text
    assert watcher.get("connectors").status_code == 403
    assert companion.http.get(f"{companion.url}/api/v1/flat").status_code == 401


def test_the_gms_token_is_only_in_what_stays_on_the_gms_computer(table):
    listed = table.get("connectors").json()["connectors"]
    assert [each["title"] for each in listed if table.token in json.dumps(each)] == [
        "Foundry VTT: connect the module",
        "MapTool macro: next turn",
        "curl",
    ]
    assert not re.search('ADDRESS"|_TOKEN', "".join(each["text"] for each in listed))


@pytest.mark.parametrize(
    ("title", "program", "then"),
    [
        ("curl", ["sh", "-c"], 'printf %s "$address"'),
        ("JavaScript", ["node", "-e"], "process.stdout.write(address)"),
        ("Tabletop Simulator", ["lua5.2", "-e"], "io.write(ADDRESS)"),
    ],
)
def test_any_address_stays_text_in_each_language(title, program, then):
    need(shutil.which(program[0]), program[0])
    text = next(each["text"] for each in connectors(AWKWARD, "1", "2") if each["title"] == title)
    line = next(line for line in text.splitlines() if "http://h" in line)
    assert subprocess.check_output([*program, f"{line}\n{then}"]).decode() == AWKWARD


def test_the_maptool_macros_ask_only_for_what_the_companion_gives(table):
    table.do("start")
    flat = table.get("flat").json()
    known = {"view": flat, "slot": flat["order"][0], "response": ["status", "body"]}
    for title in ("copy the order", "next turn"):
        macro = connector(table, title)
        asked = re.findall(r'json\.get\((\w+), "(\w+)"\)', macro)
        assert asked
        assert [(name, key) for name, key in asked if key not in known[name]] == []
        assert all(macro.count(left) == macro.count(right) for left, right in ("[]", "()", "{}"))

    address, token, _ = map(unquote, re.findall(r'decode\("(.*?)"\)', macro))
    (path,) = re.findall(r'REST\.post\(address \+ "(.*?)"', macro)
    headers = {"Authorization": f"Bearer {token}"}
    table.server.http.post(address + path, json={"do": "next"}, headers=headers)
    assert table.view["turn"]["name"] == "Orc"


def test_the_curl_recipe_reads_the_view_and_ends_the_turn(table):
    need(shutil.which("curl"), "curl")
    table.do("start")
    direct = os.environ | {"no_proxy": "*"}
    output = subprocess.check_output(["sh", "-c", connector(table, "curl")], env=direct)
    view, reply = map(json.loads, output.splitlines())
    assert (view["turn"]["name"], reply["ok"]) == ("[b]Ada<", True)
    assert table.view["turn"]["name"] == "Orc"


def test_tabletop_simulator_shows_the_order_and_its_host_moves_on(table, tmp_path):
    script = tmp_path / "global.lua"
    script.write_text(connector(table, "Tabletop Simulator"), encoding="utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([need(LUA, "Lua 5.2"), TABLETOP_SIMULATOR, script], **pipes) as lua:

        def run(code):
            print(code, file=lua.stdin, flush=True)
            return list(iter(lambda: lua.stdout.readline()[:-1] or "ready", "ready"))

        def say(message, host="true"):
            return run(f"print(onChat('{message}', {{host = {host}}}))")

        assert run("onLoad() print(notes)") == ["No fight is on."]
        assert say("!next") == ["First say !gm and the GM's link.", "false"]
        say("!gm 0123")
        assert "token" in say("!next")[0]
        assert say(f"!gm {table.server.url}/#{table.token}")[-1] == "false"
        assert say("!next", host="false") == ["true"]
        assert say(f" !GM {table.token}", host="false") == ["false"]
        say("!next")
        shown = ["to all: Round 1: (b)Ada(", "Round 1", "[b](b)Ada([/b]", "Goblins"]
        assert run("passTime() print(notes)") == shown
        say("!next")
        assert run("passTime()") == []
        say("!next")
        assert run("passTime()") == ["to all: Round 1: Goblins"]
