import time

import pytest
from playwright.sync_api import expect

from support.pages import FOES, PARTY, button, fill_in, line, tab


@pytest.fixture
def server(serve):
    return serve("plain-d20", *PARTY, "--seed", 1)


def named(server, name):
    return next(who for who in server.gm.view["combatants"] if who["name"] == name)


def type_line(page, text):
    box = page.get_by_role("textbox", name="Add combatants")
    box.fill(text)
    box.press("Enter")
    return box


def test_foes_are_added_in_one_line(server, screens):
    gm = screens.open(server.gm)
    for text in (
        "6 goblin +2 hp 7",
        "2x wolf group",
        "2 wolf group",
        "Hidden Blade −1 ambush as Old woman classes Rogue 3 surprised",
        '"lair event" event',
    ):
        type_line(gm, text)
    expect(line(gm, "Lair event")).to_be_visible()
    assert named(server, "Goblin 6")["stats"] == {"initiative_mod": 2, "hp": 7}
    assert named(server, "Wolf 2")["group"] != named(server, "Wolf 3")["group"]
    blade = named(server, "Hidden Blade")
    assert (blade["hidden"], blade["reveal"], blade["alias"]) == (True, True, "Old woman")
    assert blade["stats"] == {"initiative_mod": -1, "classes": {"rogue": 3}, "surprised": True}
    assert named(server, "Lair event")["event"]

    for text, reason in {"orc +1 ac 15": "“ac” is not one of", "orc hp lots": "whole"}.items():
        box = type_line(gm, text)
        expect(gm.locator(".add-line .tr-fault")).to_contain_text(reason)
        expect(box).to_have_value(text)


def test_hidden_before_a_name_hides_and_is_no_part_of_it(server, screens):
    gm, display = screens.open(server.gm), screens.open(server.invite())
    for text in ("hidden assassin", "2 ambush kobold +2", "hidden 2 rat", "event +3"):
        type_line(gm, text)
    expect(line(display, "Event")).to_be_visible()
    hidden = [who["name"] for who in server.gm.view["combatants"] if who["hidden"]]
    assert hidden == ["Assassin", "Kobold 1", "Kobold 2", "Rat 1", "Rat 2"]


def test_the_foes_are_cleared_after_a_fight_without_scrolling(server, screens):
    server.gm.do("add", name="Goblin", number=36)
    gm = screens.open(server.gm)
    expect(button(gm, "Remove all foes")).to_be_in_viewport()
    button(gm, "Remove all foes").click()
    expect(gm.locator("[data-who]")).to_have_count(4)


def test_a_fight_is_run_from_the_keyboard(server, screens):
    gm = screens.open(server.gm)
    gm.keyboard.press("a")
    gm.keyboard.type("zany gnoll\n")
    expect(line(gm, "Zany gnoll")).to_be_visible()
    gm.keyboard.press("Escape")
    gm.keyboard.press("n")
    expect(button(gm, "Next")).to_be_visible()
    first, second, third = (slot["name"] for slot in server.gm.view["order"][:3])
    for key, name in [("n", second), ("z", first), ("y", second), ("Control+z", first)]:
        gm.keyboard.press(key)
        expect(gm.locator(".now")).to_have_text(name)
    for key in ("j", "j", "Enter", "Tab", "Tab", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator(".now")).to_have_text(third)


def test_a_combatant_is_edited_in_place(server, screens):
    gm, display = screens.open(server.gm), screens.open(server.invite())
    button(gm, "Oskar").click()
    gm.get_by_text("Details and stats").click()
    for field, text in {"alias": "A stranger", "hp": "40", "group": "Clergy"}.items():
        gm.locator(f".details [name={field}]").fill(text)
        gm.keyboard.press("Tab")
    expect(line(display, "A stranger")).to_contain_text("40/40")
    expect(line(gm, "Oskar")).to_contain_text("Clergy")
    button(gm, "Undo").click()
    expect(gm.locator(".details [name=group]")).to_have_value("")

    gm.locator("[data-command='conditions.add']").click()
    expect(gm.get_by_role("dialog")).to_have_accessible_name("Oskar: Conditions › Add")
    fill_in(gm, name="Prone", rounds=2, until="End")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("not both")
    fill_in(gm, until="—")
    expect(line(display, "A stranger")).to_contain_text("Prone, 2 rounds")

    button(gm, "Hide").click()
    expect(line(display, "A stranger")).to_have_count(0)
    button(gm, "Defeat").click()
    expect(gm.locator(".roster", has_text="Defeated")).to_contain_text("Oskar")


def test_new_views_take_neither_text_nor_focus(server, screens):
    server.gm.do("start")
    gm = screens.open(server.gm)
    for label in ("Name", "Add combatants"):
        box = gm.get_by_role("textbox", name=label, exact=True)
        box.fill("half a na")
        server.gm.do("next")
        server.gm.do("add", name=f"After {label}")
        expect(line(gm, f"After {label}")).to_be_visible()
        gm.keyboard.type("me")
        expect(box).to_have_value("half a name")

    last = server.gm.view["order"][-1]["name"]
    button(gm, last).focus()
    for total in (99, -9):
        server.gm.do("rolled-initiative.set", who=last, total=total)
        expect(gm.locator(".row", has_text=last)).to_contain_text(str(total))
        expect(button(gm, last)).to_be_focused()


def test_a_refusal_appears_beside_its_button(serve, screens):
    gm = screens.open(serve("plain-d20").gm)
    button(gm, "Start fight").click()
    message = gm.locator(".tr-message")
    expect(message).to_contain_text("Add combatants first")
    assert 0 < message.bounding_box()["y"] - button(gm, "Start fight").bounding_box()["y"] < 80


def test_markup_in_a_name_stays_text(server, screens):
    name = "<img src=x onerror=alert(1)>"
    server.gm.do("add", name=name)
    server.gm.do("start")
    gm = screens.open(server.gm)
    expect(line(gm, name)).to_be_visible()
    assert gm.locator("img").count() == 0


def test_an_encounter_is_prepared_during_a_fight_and_loaded_later(server, screens):
    server.gm.do("start")
    before, gm = server.gm.view, screens.open(server.gm)
    tab(gm, "Encounters")
    for text in ("2 bat", "rat", "vampire hidden as Old woman"):
        type_line(gm, text)
    button(gm, "Remove Rat").click()
    button(gm, "Save encounter").click()
    fill_in(gm, encounter="Crypt")
    button(gm, "Edit Crypt").click()
    expect(gm.get_by_role("region", name="Editing Crypt")).to_contain_text("2 × Bat")
    after = server.gm.view
    assert (after["turn"], after["combatants"]) == (before["turn"], before["combatants"])

    button(gm, "Load Crypt").click()
    expect(gm.locator(".tr-message")).to_have_text("3 joined the table.")
    assert named(server, "Vampire")["alias"] == "Old woman"


def test_a_dropped_file_is_shown_before_it_is_added(server, screens):
    def drop(name, text):
        gm.evaluate(
            """([name, text]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], name));
                document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
            }""",
            [name, text],
        )

    gm = screens.open(server.gm)
    drop("ambush.yaml", FOES[1].read_text(encoding="utf-8"))
    expect(gm.get_by_role("dialog")).to_contain_text("4 × Bandit")
    assert len(server.gm.view["combatants"]) == 4
    button(gm, "Add to the table").click()
    expect(line(gm, "Archer")).to_contain_text("hidden until their turn")

    drop("party.yaml", "party: [{name: Wren, hp: 30}, {name: Ada}]")
    button(gm, "Add to the table").click()
    expect(gm.locator(".tr-message")).to_have_text("1 joined the table. 1 already here: updated.")

    drop("bad.csv", "name,hp\nOrc,lots\n")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("bad.csv, line 2")
    assert "400" in screens.errors.pop()


def test_a_new_session_is_offered_after_many_idle_hours(server, screens):
    gm = screens.open(server.gm)
    expect(button(gm, "Start a new session")).to_have_count(0)
    gm.clock.set_fixed_time(time.time() + 7.1 * 86400)
    tab(gm, "Table")
    expect(gm.get_by_text("Welcome back after 7 days")).to_be_visible()
    button(gm, "Start a new session").click()
    expect(gm.get_by_role("heading", name="Session 2")).to_be_visible()


def test_a_suspended_rule_is_resumed_from_its_notice(server, screens):
    server.gm.do("suspend", rule="hit-points")
    gm = screens.open(server.gm)
    button(gm, "Resume hit-points").click()
    expect(button(line(gm, "Wren"), "Damage")).to_be_visible()


def test_the_whole_log_is_shown_and_downloaded(server, screens):
    for number in range(15):
        server.gm.do("add", name=f"Guest number {number}.")
    gm = screens.open(server.gm)
    tab(gm, "Log")
    expect(gm.get_by_role("region", name="The log")).to_contain_text("Guest number 0.")
    with gm.expect_download() as started:
        button(gm, "Log as CSV").click()
    assert "Guest number 14." in started.value.path().read_text(encoding="utf-8")
