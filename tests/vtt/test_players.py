"""Players act from inside Foundry, as their own seat only."""

import re
from importlib.resources import files

import pytest
import yaml
from playwright.sync_api import Error

from support.foundry import API, row

ASK_BRIDGE = """(request) => new Promise((resolve) => {
  game.socket.on("module.tablerules", ({type, reply}) => type === "answer" && resolve(reply));
  game.socket.emit("module.tablerules", {type: "ask", id: "1", request}, {recipients: ["gm"]});
})"""


def give_a_card_for_any_time(here, who):
    deck = yaml.safe_load((files("tablerules_rulesets") / "decks/drama.yaml").read_bytes())
    plain = (card for card in deck if card["timing"] == "any" and "effect" not in card)
    titles = (card["title"] for card in plain)
    return next(
        t for t in titles if here.table.send("drama-cards.give", who=who, card=t).is_success
    )


def test_the_last_player_of_a_group_ends_its_slot(world):
    here = world()
    gm = here.connected_gm()
    pair = [row(name, group="g") for name in ("Ada", "Bo")]
    gm.encounter(*pair, "Orc", groups=[{"_id": "g", "name": "Heroes"}])
    gm.press("startCombat")
    ada, bo = here.player("ada"), here.player("bo")
    assert bo.run(f"{API}.next()")["error"]["code"] == "forbidden"
    ada.press("nextTurn")
    bo.press("nextTurn")
    assert (gm.starts, here.table.view["turn"]["name"]) == (["Ada", "Bo", "Orc"], "Orc")


def test_only_the_player_whose_turn_it_is_ends_it(world):
    here = world()
    gm = here.connected_gm()
    gm.encounter("Ada", "Bo", "Orc")
    gm.press("startCombat")
    ada, bo = here.player("ada"), here.player("bo")

    bo.run("game.combat.nextTurn()")
    bo.sees("#notifications", "It is not your turn")
    ada.run("game.combat.previousTurn()")
    ada.sees("#notifications", "Only the GM")
    ada.press("nextTurn")
    assert gm.starts == ["Ada", "Bo"]

    bo.run("game.combat.update({turn: 0}, {turnEvents: false})")
    bo.until("game.combat.combatant.name === 'Bo'")
    with pytest.raises(Error, match="lacks permission"):
        bo.run("game.combat.setFlag('tablerules', 'progress', null)")


def test_a_player_plays_a_drama_card_from_the_panel_and_no_secret_reaches_another(world):
    here = world(["drama-cards", "card-initiative"])
    gm = here.connected_gm()
    ada, bo = here.player("ada"), here.player("bo")
    gm.encounter("Ada", "Bo", row("Orc", hidden=True))
    gm.press("startCombat")
    title = give_a_card_for_any_time(here, "Ada")
    hand = here.named("Ada")["widgets"]["drama-cards.hand"]["value"]
    ada.page.get_by_role("button", name="Table").click()
    for card in hand:
        ada.sees("#tablerules-panel", card["title"])

    seen = bo.run("server.received.join()")
    assert "drama-cards.hand" in seen
    tokens = [here.table.token, here.table.do("invite", who="Bo")["token"]]
    assert [
        secret for secret in [*tokens, *(card["title"] for card in hand)] if secret in seen
    ] == []
    assert "Orc" not in bo.run(f"JSON.stringify({API}.view)") + "".join(bo.texts("#chat"))

    card = next(card for card in hand if card["title"] == title)
    as_ada = {"who": here.named("Ada")["id"], "card": card["id"]}
    refused = bo.run(f"(args) => {API}.send('drama-cards.play', args)", as_ada)
    assert refused["error"]["code"] == "forbidden"
    ada.page.get_by_role("group", name=card["title"]).get_by_role("button", name="Play").click()
    ada.page.get_by_role("dialog").get_by_role("button", name="Play").click()
    bo.sees("#chat", card["title"])
    for seat in ("gm", as_ada["who"]):
        reply = bo.run(ASK_BRIDGE, {"want": "command", "seat": seat, "command": "next"})
        assert reply["error"]["message"] == "That seat is not yours."


def test_a_player_places_a_joker(world):
    here = world(["card-initiative", "jokers"])
    gm = here.connected_gm()
    ada, bo = here.player("ada"), here.player("bo")
    gm.encounter("Ada", "Bo", "Orc")
    gm.settle()
    for who, card in {"Ada": "joker-red", "Bo": "KS", "Orc": "2C"}.items():
        here.table.do("card-initiative.set", who=who, card=card)
    gm.press("startCombat")

    ada.page.locator(".tablerules-strip").get_by_role("button", name="before Orc").click()
    bo.until("game.combat.started")
    assert (bo.rows, gm.starts) == (["Bo", "Ada", "Orc"], ["Bo"])


def test_names_stay_text_in_chat_the_tracker_and_the_panel(world):
    name = "Orc <img src=x> [[1d6]] @UUID[a]"
    here = world(["card-initiative"])
    gm = here.connected_gm()
    gm.encounter(row(name, _id="orc"), *(f"Goblin {n}" for n in range(14)))
    gm.press("startCombat")
    gm.run(f"{API}.open()")
    gm.sees("#tablerules-panel", name)

    chat = "".join(gm.texts("#chat")).replace("\u2060", "")
    assert name in chat
    assert set(re.findall(r"Goblin (\d+)", chat)) == set(map(str, range(14)))
    assert gm.page.locator("img, .enriched").count() == 0
