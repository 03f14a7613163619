"""Every released format opens whole. `saves/` keeps a table in mid-fight for each.

When the format changes, add the new one: `python tests/store/test_old_saves.py`. Never remake one.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tablerules.hosting.host import Host
from tablerules.hosting.requests import Request
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.rulesets import ruleset_from_network
from tablerules.store.folder import STORE_NAME, open_store
from tablerules.store.schema import FORMAT_VERSION

SAVES = Path(__file__).with_name("saves")
SHEET = {"dex": 16, "int": 12, "wis": 12, "classes": "Rogue 5", "attacks": 2, "speed": 30, "hp": 30}
EXTRAS = [
    "interrupts",
    "drama-cards",
    "max-die-crits",
    "hold",
    "surprise",
    "hit-points",
    "conditions",
]
TABLES = {
    "cards": ["jokers", "reshuffle", "segmented-time", *EXTRAS],
    **{
        order: [order, "hit-points", "conditions"]
        for order in (
            "card-edges",
            "initiative-deck",
            "popcorn",
            "rolled-initiative",
            "side-initiative",
            "speed-chart",
            "token-bag",
        )
    },
}


def gm_of(table):
    token = next(token for token, seat in table.seats.items() if seat.is_gm)
    return lambda command, /, **args: table.execute(token, Request(command, args))


def views_of(table):
    return {token: json.loads(table.view(seat)) for token, seat in table.seats.items()}


def substance(view):
    """What a later release must still show, however it has come to word or extend the view."""
    return {
        "at": [view["rev"], view["session"], view["round"], view["phase"]],
        "order": [[slot["actors"], slot["count"], slot["done"]] for slot in view["order"]],
        "log": [entry["text"] for entry in view["log"][-2:]],
        "combatants": {who["name"]: who.get("stats") for who in view["combatants"]},
        "values": {
            f"{who['name']} {key}": widget["text"]
            for who in view["combatants"]
            for key, widget in who["widgets"].items()
            if widget["type"] in ("cards", "counter")
        },
    }


def move_on(table):
    (view,) = (view for view in views_of(table).values() if view["seat"]["role"] == "gm")
    if view["turn"]:
        return gm_of(table)("next")
    prompt = view["prompts"][0]
    return gm_of(table)("answer", prompt=prompt["id"], choice=prompt["choices"][0]["value"])


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_saved_table_opens_whole_and_plays_on(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as db:
        db.executescript((SAVES / f"format-{version}.sql").read_text("utf-8"))
    expected = json.loads((SAVES / f"format-{version}.json").read_text("utf-8"))
    with open_store(tmp_path) as store:
        host = Host(store, installed_catalog())
        for name, seats in expected.items():
            table = host.table(name)
            views = views_of(table)
            assert {token: substance(view) for token, view in views.items()} == seats
            assert not any(view.get("notices") for view in views.values())
            gm_of(table)("undo")
            gm_of(table)("load-encounter", name="Den")
            for _ in range(15):
                assert move_on(table)["ok"]


def save_this_format():
    expected = {}
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder)) as store:
        host = Host(store, installed_catalog())
        for name, rules in TABLES.items():
            table = host.create(name, ruleset_from_network({"rules": rules}, host.catalog), "1")
            do = gm_of(table)
            party = [{"name": who, "side": "party"} for who in ("Ada", "Björn")]
            foes = [{"name": "Rat", "number": 2, "group": "Rats"}, {"name": "Spy", "hidden": True}]
            do(
                "add-many",
                combatants=[each | {"stats": SHEET | {"spd": 3}} for each in party + foes],
            )
            do("invite", who="Ada")
            do("save-encounter", name="Den", combatants=[{"name": "Wolf"}])
            do("start")
            do("hit-points.damage", who="Ada", amount=7)
            do("conditions.add", who="Ada", name="Dazed", rounds=3)
            move_on(table)
            move_on(table)
            expected[name] = {token: substance(view) for token, view in views_of(table).items()}
        with closing(sqlite3.connect(store.database.path)) as db:
            script = "\n".join([*db.iterdump(), f"PRAGMA user_version = {FORMAT_VERSION};\n"])
    SAVES.mkdir(exist_ok=True)
    for suffix, text in {"sql": script, "json": json.dumps(expected, ensure_ascii=False)}.items():
        with (SAVES / f"format-{FORMAT_VERSION}.{suffix}").open("x", encoding="utf-8") as file:
            file.write(text)


if __name__ == "__main__":
    save_this_format()
