"""How the order reads under each kind of turn order."""

import pytest
from playwright.sync_api import expect

from support.pages import FOES, PARTY, PHONE, button, choose, fill_in, line


@pytest.fixture
def fight(serve):
    return lambda ruleset: serve(ruleset, *PARTY, *FOES, "--seed", 5)


@pytest.mark.parametrize("ruleset", ["popcorn", "troika"])
def test_those_not_yet_picked_or_drawn_have_had_no_turn_yet(fight, screens, ruleset):
    server = fight(ruleset)
    if ruleset == "popcorn":
        choose(server.gm, "Wren")
    waiting = screens.open(server.gm).locator(".roster", has_text="No turn yet this round")
    expect(waiting.locator(".name", has_text="Ilyra")).to_be_visible()


def test_the_gm_sees_who_is_being_asked(fight, screens):
    server = fight("popcorn")
    choose(server.gm, "Tamsin")
    server.gm.do("next")
    expect(screens.open(server.gm).locator(".tr-question")).to_contain_text("Asked of Tamsin")
    phone = screens.open(server.invite("Tamsin"), PHONE)
    expect(phone.locator(".tr-question")).to_have_text("Who goes next?")


def test_a_group_is_one_card_of_the_deck_and_one_row(fight, screens):
    server = fight("drama-table")
    assert server.gm.view["turn"]["name"] == "Wren"
    gm = screens.open(server.gm)
    expect(gm.get_by_role("img", name="Still to act: 6")).to_be_visible()
    expect(gm.locator(".roster .row")).to_have_count(6)
    expect(gm.locator(".row", has_text="Bandits").locator("[data-who]")).to_have_count(4)


def test_a_side_goes_by_its_own_name(fight, screens):
    display = screens.open(fight("sides").invite())
    assert sorted(display.locator(".heading").all_inner_texts()) == ["Foes", "Party"]
    assert display.locator(".now").inner_text() in ("Foes", "Party")


@pytest.mark.parametrize(("ruleset", "timelines"), [("plain-d20", 1), ("drama-table", 0)])
def test_only_an_order_with_counts_has_a_timeline(fight, screens, ruleset, timelines):
    expect(screens.open(fight(ruleset).gm).locator(".timeline")).to_have_count(timelines)


def test_a_spell_begun_in_an_extra_turn_is_on_the_timeline(fight, screens):
    server = fight("segmented-d20")
    first = server.gm.view["turn"]["name"]
    server.gm.do("next")
    server.gm.do("jump", who=first)
    server.gm.do("segmented-time.cast", who=first, spell="Web", time="round")
    display = screens.open(server.invite())
    expect(display.locator(".bar")).to_have_text([f"{first}: Casting Web"])
    expect(display.locator("[aria-current]").get_by_text("Casting Web")).to_have_count(1)


def test_damage_stays_under_the_pointer_when_heal_appears(fight, screens):
    gm = screens.open(fight("plain-d20").gm)
    damage = button(line(gm, "Troll"), "Damage")
    before = damage.bounding_box()["x"]
    damage.click()
    fill_in(gm, amount=5)
    expect(button(line(gm, "Troll"), "Heal")).to_be_visible()
    assert damage.bounding_box()["x"] == pytest.approx(before, abs=2)


def test_in_a_crowd_the_gm_sees_who_is_coming(serve, screens):
    server = serve("plain-d20", "--seed", 1)
    server.gm.do("add", name="Goblin", number=40)
    server.gm.do("start")
    gm = screens.open(server.gm)
    for _ in range(15):
        server.gm.do("next")
    names = [slot["name"] for slot in server.gm.view["order"]]
    for name in names[15:19]:
        expect(button(gm, name)).to_be_in_viewport()
