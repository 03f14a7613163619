"""Foundry's tracker follows the companion, and runs each turn's effects once."""

import random

import pytest

from support.foundry import API, paired, row, turn_starts

FOUR = ("Ada", "Bo", "Orc", "Wolf")


def started(world, *rows, **options):
    gm = world.connected_gm()
    gm.encounter(*(rows or FOUR), **options)
    gm.press("startCombat")
    return gm


def without_rounds(events):
    return [event for event in events if event != "round"]


def test_the_stand_in_punishes_a_careless_writer(world):
    gm = world().join("gm")
    gm.encounter(*(row(name, initiative=9 - index) for index, name in enumerate(FOUR)))
    gm.run("game.combat.startCombat()")
    gm.run("game.combat.combatant.update({initiative: 7.5}, {turnEvents: false})")
    assert (gm.position, gm.run("game.combat.turn")) == ((1, "Ada"), 1)
    gm.run("game.combat.update({turn: 3})")
    assert gm.starts == ["Ada", "Orc", "Wolf"]
    gm.run("game.combat.combatant.delete({turnEvents: false})")
    assert gm.position == (2, "Bo")


@pytest.mark.parametrize("ruleset", ["drama-table", "segmented-d20", "troika"])
def test_under_any_play_foundry_starts_the_turns_that_the_companion_does(world, serve, ruleset):
    here = world(table=serve(ruleset, "--seed", 5).gm)
    gm = started(here)
    chance = random.Random(5)
    for _ in range(30):
        who, prompts = chance.choice(FOUR), here.table.view["prompts"]
        match chance.choice(["press", "press", "press", "next", "jump", "interrupts.play"]):
            case _ if prompts:
                choice = chance.choice(prompts[0]["choices"])["value"]
                here.table.do("answer", prompt=prompts[0]["id"], choice=choice)
            case "press":
                gm.run("game.combat.nextTurn()")
            case "next":
                here.table.do("next")
            case command:
                here.table.send(command, who=who)
        gm.until(f"{API}.view.rev >= {here.table.view['rev']}")
        gm.settle()
    assert len(gm.starts) > 8
    assert without_rounds(gm.events) == paired(turn_starts(here))


def test_a_reshuffled_fight_takes_one_write_a_turn(world):
    here = world(["card-initiative", "reshuffle"])
    gm = started(here)
    orders = set()
    gm.run("server.writes.length = 0")
    for _ in range(16):
        gm.press("nextTurn")
        view = here.table.view
        assert gm.position == (view["round"], view["turn"]["name"])
        assert gm.rows == [slot["name"] for slot in view["order"]]
        orders.add(tuple(gm.rows))

    assert len(orders) > 1
    assert without_rounds(gm.events) == paired(turn_starts(here))
    assert gm.events.count("round") == 5
    assert gm.run("server.writes.filter((w) => w.type !== 'ChatMessage').length") == 16
    assert gm.run("game.time.worldTime") == 24
    cards = gm.run("[...document.querySelectorAll('.combatant .tr-card')].map((c) => c.dataset)")
    assert [card["rank"] + card["suit"][0] for card in cards] == [s["label"] for s in view["order"]]


def test_a_blind_draw_shows_no_undrawn_card_and_an_interrupt_starts_no_turn_twice(world):
    here = world(["initiative-deck", "interrupts"])
    gm = started(here)
    players = {"Ada": here.player("ada"), "Bo": here.player("bo")}
    drawn = here.table.view["turn"]["name"]
    assert (gm.position, gm.placed) == ((0, None), [])
    gm.sees(f"[data-combatant-id={drawn}]", "Up next")

    quick = "Bo" if drawn == "Ada" else "Ada"
    players[quick].page.locator(".tablerules-strip .tr-prominent").click()
    gm.sees(".tablerules-strip", f"{quick} is about to act")
    gm.press("startCombat")
    assert gm.position == (1, quick)
    assert gm.placed == [quick, drawn]

    for _ in range(14):
        gm.press("nextTurn")
        view = here.table.view
        if view["phase"] == "acting":
            assert gm.placed == [slot["name"] for slot in view["order"]]
    assert gm.starts[:2] == [quick, drawn]
    assert sorted(gm.starts[:4]) == sorted(gm.starts[4:]) == sorted(FOUR)
    assert without_rounds(gm.events) == paired(turn_starts(here))


def test_a_turn_that_the_companion_begins_and_ends_at_once_still_has_its_effects(world):
    here = world(["initiative-deck", "interrupts"])
    gm = started(here)
    here.server.seconds_per_write = 0.15
    for count in range(9):
        if count == 4:
            # The second round then passes while Foundry is still being given the first.
            gm.until("turnLog.length > 2")
        here.table.do("next")
    gm.until(f"{API}.view.rev === {here.table.view['rev']}")
    gm.settle()
    assert len(gm.starts) == 9
    assert without_rounds(gm.events) == paired(turn_starts(here))


def test_segmented_slots_move_the_pointer_but_start_each_turn_once_a_round(world):
    here = world(["rolled-initiative", "segmented-time"])
    gm = here.connected_gm()
    gm.encounter(row("Ada", initiative=20.14), row("Bo", initiative=18), row("Orc", initiative=15))
    gm.settle()
    here.table.do("edit", who="Ada", stats={"attacks": 3})
    here.table.do("edit", who="Bo", stats={"attacks": 2})
    gm.press("startCombat")
    assert gm.texts("[data-combatant-id=Ada] .tablerules-label span") == ["20", "13", "7"]

    pointed = []
    for _ in range(7):
        gm.press("nextTurn")
        pointed.append(gm.position[1])
    assert pointed == ["Bo", "Orc", "Ada", "Bo", "Ada", "Ada", "Bo"]
    assert without_rounds(gm.events) == paired(["Ada", "Bo", "Orc", "Ada", "Bo"])


def test_someone_with_two_turns_in_a_row_starts_both(world):
    here = world(["speed-chart"])
    gm = here.connected_gm()
    gm.encounter("Ada", "Orc")
    gm.settle()
    here.table.do("edit", who="Ada", stats={"spd": 6})
    here.table.do("edit", who="Orc", stats={"spd": 2})
    gm.press("startCombat")
    for _ in range(12):
        gm.press("nextTurn")
    assert "Ada Ada" in " ".join(gm.starts)
    assert without_rounds(gm.events) == paired(turn_starts(here))


def test_a_group_is_gone_through_member_by_member(world):
    here = world()
    goblins = [row(f"Goblin {n}", group="g") for n in (1, 2, 3)]
    gm = started(here, *goblins, "Orc", groups=[{"_id": "g", "name": "Goblins", "initiative": 9}])
    gm.change_row("Goblin2", defeated=True)
    gm.press("nextTurn")
    assert (gm.position, here.table.view["turn"]["name"]) == ((1, "Goblin 3"), "Goblins")
    gm.press("nextTurn")
    gm.press("nextTurn")
    here.table.do("next")
    gm.until("game.combat.combatant.name === 'Orc'")
    assert without_rounds(gm.events) == paired(["Goblin 1", "Goblin 3", "Orc"] * 2)


def test_previous_takes_back_a_turn_and_its_effects_do_not_run_again(world):
    here = world(["card-initiative", "reshuffle"])
    gm = started(here)
    for _ in range(3):
        gm.press("nextTurn")
    before = gm.position, gm.rows
    gm.press("nextTurn")
    events = gm.events

    gm.press("previousTurn")
    assert (gm.position, gm.rows) == before
    gm.press("nextTurn")
    assert gm.events == events
    gm.press("nextTurn")
    assert gm.events == [*events, f"end {gm.rows[0]}", f"start {gm.rows[1]}"]
    assert gm.run("game.time.worldTime") == 6


def test_previous_is_not_stuck_behind_a_change_made_in_foundry(world):
    here = world()
    gm = started(here)
    gm.press("nextTurn")
    gm.change_row("Wolf", defeated=True)
    gm.press("previousTurn")
    assert gm.position == (1, "Ada")
    assert here.named("Wolf")["defeated"]

    gm.press("previousTurn")
    assert (gm.position, gm.placed, here.table.view["phase"]) == ((0, None), [], "idle")


def test_the_round_buttons_and_a_jump_drive_the_companion(world):
    here = world()
    gm = started(here)
    gm.press("nextRound")
    assert (gm.position, gm.starts) == ((2, "Ada"), [*FOUR, "Ada"])
    gm.run("game.combat.update({turn: 3})")
    gm.settle()
    assert (here.table.view["turn"]["name"], gm.starts[5:]) == ("Wolf", ["Wolf"])
    gm.press("previousRound")
    assert gm.position == (1, "Wolf")


def test_two_quick_presses_advance_one_turn(world):
    gm = started(world())
    gm.run("void [game.combat.nextTurn(), game.combat.nextTurn()]")
    gm.settle()
    assert gm.starts == ["Ada", "Bo"]


def test_rows_that_join_leave_or_roll_start_no_turn(world):
    here = world()
    gm = started(here)
    gm.press("nextTurn")
    late = row("Goblin", initiative=99)
    gm.run("(late) => game.combat.createEmbeddedDocuments('Combatant', [late])", late)
    gm.change_row("Wolf", initiative=50)
    assert (gm.rows, gm.starts) == ([*FOUR, "Goblin"], ["Ada", "Bo"])

    gm.press("nextTurn")
    gm.press("combatant.delete")
    assert (gm.position, gm.rows) == ((1, "Wolf"), ["Ada", "Bo", "Wolf", "Goblin"])
    gm.press("nextTurn")
    gm.press("combatant.delete")
    assert gm.position == (2, "Ada")
    assert gm.starts == [*FOUR, "Goblin", "Ada"]


def test_a_surprise_round_starts_no_turn_for_the_surprised(world):
    here = world(["surprise"])
    gm = here.connected_gm()
    gm.encounter("Ada", "Bo", "Orc")
    gm.settle()
    here.table.do("edit", who="Ada", stats={"surprised": True})
    gm.press("startCombat")
    for _ in range(5):
        gm.press("nextTurn")
    assert without_rounds(gm.events) == paired(["Bo", "Orc", "Ada", "Bo", "Orc", "Ada"])


def test_a_fight_started_and_ended_at_the_companion_is_followed(world):
    here = world()
    gm = here.connected_gm()
    gm.encounter(*FOUR)
    gm.settle()
    here.table.do("start")
    gm.until("game.combat.started")
    here.table.do("end")
    gm.sees("#notifications", "The fight is over")
    gm.press("nextTurn")
    assert (gm.starts, here.table.view["phase"]) == (["Ada", "Bo"], "idle")


def test_a_second_fight_in_one_encounter_does_not_take_the_ranks_for_rolls(world):
    here = world(["rolled-initiative"])
    gm = started(here, row("Ada", initiative=30), row("Bo", initiative=25))
    here.table.do("end")
    gm.run(f"{API}.open()")
    gm.page.get_by_role("button", name="Start fight").click()
    gm.settle()
    # Ada's modifier is 3, and her rank was 2.
    assert next(slot["count"] for slot in here.table.view["order"] if slot["name"] == "Ada") > 3


@pytest.mark.parametrize("skipping", [False, True])
def test_next_passes_the_defeated_whatever_foundrys_own_setting(world, skipping):
    gm = started(world())
    gm.run("(on) => game.combat.settings.skipDefeated = on", skipping)
    for name in ("Bo", "Wolf"):
        gm.change_row(name, defeated=True)
    for _ in range(3):
        gm.page.get_by_role("button", name="Next Turn").click()
        gm.settle()
    assert without_rounds(gm.events) == paired(["Ada", "Orc"] * 2)


def test_a_popped_out_tracker_has_the_strip_below_its_title_bar(world):
    gm = started(world())
    gm.run("ui.combat.renderPopout()")
    gm.press("nextTurn")
    gm.sees("#combat-popout .window-content .tablerules-strip", "Round 1: Bo")
    assert gm.texts(".window-header") == [""]


@pytest.mark.parametrize("system", ["swade", "hero6efoundryvttv2"])
def test_a_system_with_its_own_tracker_is_left_alone(world, system):
    here = world(["card-initiative"], system=system)
    gm = started(here)
    assert (gm.position, here.table.view["phase"]) == ((1, "Ada"), "idle")
    gm.run(f"{API}.open()")
    gm.page.get_by_role("button", name="Start fight").click()
    gm.page.locator(".tablerules-strip").get_by_role("button", name="End turn").click()
    gm.settle()

    view = here.table.view
    gm.sees(".tablerules-strip [aria-current=true]", view["order"][1]["name"])
    assert (gm.position, gm.placed) == ((1, "Ada"), [])
