"""A GM, two phones and a display play together."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support.pages import PARTY, PHONE, button, fill_in, line
from support.server import eventually


@pytest.fixture
def sit_down(serve, screens):
    def at(ruleset):
        server = serve(ruleset, *PARTY, "--seed", 5)
        server.gm.do("add", name="Troll", stats={"hp": 84, "speed": 30})
        server.gm.do("add", name="Lurker", hidden=True)
        phones = {name: screens.open(server.invite(name), PHONE) for name in ("Wren", "Tamsin")}
        gm, display = screens.open(server.gm), screens.open(server.invite())
        return SimpleNamespace(api=server.gm, gm=gm, phones=phones, display=display)

    return at


def play_a_round(table):
    """Everyone presses their own button, and every screen must agree at each turn."""
    first, acted = table.api.view["round"], set()
    while (view := table.api.view)["round"] == first:
        name = view["turn"] and view["turn"]["name"]
        if name is None:
            table.gm.locator(".tr-choices button").last.click()
        else:
            acted.add(name)
            expect(table.gm.locator(".now")).to_have_text(name)
            public = "Waiting…" if name == "Lurker" else name
            expect(table.display.locator(".now")).to_have_text(public)
            for owner, phone in table.phones.items():
                expect(phone.locator(".now")).to_have_text("Your turn" if owner == name else public)
            announced = view["phase"] == "announced"
            if name in table.phones:
                button(table.phones[name], "Begin my turn" if announced else "End my turn").click()
            else:
                button(table.gm, "Begin" if announced else "Next").click()
        eventually(lambda: table.api.view["rev"] > view["rev"])
    for page in (table.display, *table.phones.values()):
        assert "Lurker" not in page.content()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return acted


def test_a_fight_with_playing_cards(sit_down):
    table = sit_down("pathfinder-cards")
    wren = table.phones["Wren"]
    for name, card in {"Wren": "joker-red", "Troll": "KS", "Tamsin": "10H"}.items():
        table.api.do("card-initiative.set", who=name, card=card)
    button(table.gm, "Start fight").click()

    wren.locator(".tr-choices button").first.click()
    expect(wren.locator(".now")).to_have_text("Your turn")
    expect(table.display.locator(".spotlight").get_by_role("img")).to_have_accessible_name(
        "red joker"
    )
    expect(table.gm.locator(".row > [aria-label='10 of hearts']")).to_be_visible()

    button(line(table.gm, "Troll"), "Damage").click()
    fill_in(table.gm, amount=50)
    expect(line(table.gm, "Troll")).to_contain_text("34/84")
    expect(line(table.display, "Troll")).to_have_text("TrollBloodied")

    assert len(play_a_round(table)) == 6


def test_a_fight_with_a_blind_deck_interrupts_and_drama_cards(sit_down):
    table = sit_down("drama-table")
    wren = table.phones["Wren"]
    expect(button(wren, "Begin my turn")).to_have_count(0)
    button(table.gm, "Start fight").click()
    expect(table.gm.get_by_role("img", name="Still to act: 5")).to_be_visible()
    if table.api.view["turn"]["name"] != "Troll":
        table.api.do("jump", who="Troll")
    expect(wren.locator(".now")).to_have_text("Troll")

    button(wren, "Interrupt").click()
    expect(wren.locator(".now")).to_have_text("Your turn")
    expect(button(wren, "Interrupt")).to_be_disabled()
    expect(wren.locator(".dock")).to_contain_text("Interrupts10/11")

    hand = wren.locator(".dock .tr-text-card")
    expect(hand).to_have_count(5)
    expect(hand.first).to_be_in_viewport()
    assert hand.first.locator("strong").inner_text() not in table.phones["Tamsin"].content()
    button(wren, "Spend two").click()
    for box in wren.get_by_role("checkbox").all()[:2]:
        box.check()
    fill_in(wren, effect="Advantage")
    expect(hand).to_have_count(3)
    expect(wren.locator(".dock")).to_contain_text("Drama plays0/2")

    button(wren, "Roll damage").click()
    wren.get_by_label("Critical").first.check()
    fill_in(wren, weapon="1d8+3")
    expect(wren.locator(".tr-message")).to_contain_text("1d8")

    assert len(play_a_round(table)) == 6


def test_a_fight_in_segmented_time(sit_down):
    table = sit_down("segmented-d20")
    wren, tamsin = table.phones.values()
    totals = {"Tamsin": 20, "Wren": 18, "Troll": 12, "Oskar": 5, "Ilyra": 4, "Lurker": 3}
    for name, total in totals.items():
        table.api.do("rolled-initiative.set", who=name, total=total)
    button(table.gm, "Start fight").click()
    expect(wren.get_by_text("You are next")).to_be_visible()

    button(tamsin, "Move").click()
    fill_in(tamsin, distance=15)
    # A quarter of the round's 20 counts: from 20 to 15.
    move = table.gm.locator(".bar", has_text="Tamsin: Moves 15")
    expect(move).to_have_css("grid-column", "1 / 7")
    button(tamsin, "End my turn").click()

    button(wren, "Cast").click()
    fill_in(wren, spell="Web", time="Round")
    expect(table.display.locator(".bar")).to_have_text(["Tamsin: Moves 15", "Wren: Casting Web"])

    assert len(play_a_round(table)) == 6
    expect(table.display.locator(".bar")).to_have_text(["Wren: Web"])
