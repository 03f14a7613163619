import pytest
from playwright.sync_api import expect

from support.pages import FOES, PARTY, PHONE, button, serious_findings, tab


@pytest.mark.parametrize(
    ("ruleset", "scheme"), [("pathfinder-cards", "light"), ("drama-table", "dark")]
)
def test_axe_finds_nothing_serious(serve, screens, ruleset, scheme):
    server = serve(ruleset, *PARTY, *FOES, "--seed", 2, "--public-url", "https://table.example")
    server.gm.send("jump", who="Wren")
    server.gm.do("hit-points.damage", who="Troll", amount=50)
    for seat in (server.invite("Wren"), server.invite(guests=True)):
        assert serious_findings(screens.open(seat, PHONE, color_scheme=scheme)) == []
    assert serious_findings(screens.open(server.invite(), color_scheme=scheme)) == []

    gm = screens.open(server.gm, color_scheme=scheme)
    button(gm, "Wren").click()
    gm.get_by_text("Details and stats").click()
    assert serious_findings(gm) == []
    gm.locator("[data-command='conditions.add']").click()
    assert serious_findings(gm) == []
    gm.keyboard.press("Escape")
    loaded = {
        "Encounters": ".add-line",
        "Players": ".qr",
        "Rules": ".rule",
        "Log": ".log li",
        "Connect": ".copyable",
    }
    for name, part in loaded.items():
        tab(gm, name)
        expect(gm.locator(part).first).to_be_visible()
        assert serious_findings(gm) == [], name


def test_cards_turn_over_unless_motion_is_reduced(serve, screens):
    watcher = serve("pathfinder-cards", *PARTY, *FOES, "--seed", 2).invite()
    for motion, animation in {"no-preference": "tr-turn", "reduce": "none"}.items():
        card = screens.open(watcher, reduced_motion=motion).locator(".row > .tr-card").first
        expect(card).to_have_css("animation-name", animation)
