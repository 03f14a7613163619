"""What single game systems do otherwise than Foundry itself."""

import pytest

from support.foundry import API, paired, row, turn_starts


@pytest.mark.parametrize("ruleset", ["pathfinder-cards", "segmented-d20", "drama-table"])
def test_pf1_ends_and_starts_the_right_turns_once_though_it_goes_by_index(world, serve, ruleset):
    here = world(table=serve(ruleset, "--seed", 3).gm, system="pf1")
    gm = here.connected_gm()
    gm.encounter("Ada", "Bo", "Orc", "Wolf")
    gm.settle()
    here.table.do("edit", who="Ada", stats={"attacks": 3})
    gm.press("startCombat")
    while here.table.view["round"] < 4:
        for prompt in here.table.view["prompts"]:
            here.table.do("answer", prompt=prompt["id"], choice=prompt["choices"][0]["value"])
        gm.press("nextTurn")
    expected = paired(turn_starts(here))
    assert [event for event in gm.events if event != "round"] == expected
    in_pf1 = gm.run("pf1Log")
    for index, (found, wanted) in enumerate(zip(in_pf1, expected, strict=True)):
        # No index can stand for one row both before and after, so that one end goes astray.
        between_two_of_one = index % 2 and expected[index - 1] == expected[index + 1]
        assert found == wanted or between_two_of_one

    for button in ("previousTurn", "previousTurn", "nextTurn", "nextTurn"):
        gm.press(button)
    assert gm.run("pf1Log") == in_pf1


def test_a_name_that_pf2e_keeps_from_players_is_kept_from_them(world):
    here = world(["card-initiative"], system="pf2e")
    gm = here.connected_gm()
    gm.run("game.pf2e = {settings: {tokens: {nameVisibility: true}}}")
    gm.encounter(row("Ada", playersCanSeeName=True), row("Orc", playersCanSeeName=False))
    gm.press("startCombat")
    ada = here.player("ada")
    ada.sees(".tablerules-strip", "Round 1")
    assert "Orc" not in ada.run(f"JSON.stringify({API}.view)") + "".join(gm.texts("#chat"))

    gm.change_row("Orc", playersCanSeeName=True)
    ada.until(f"{API}.view.combatants.some((who) => who.name === 'Orc')")


def test_the_panel_starts_a_fight_through_the_system_which_may_restore_uses(world):
    here = world()
    gm = here.connected_gm()
    gm.encounter("Ada", "Orc")
    gm.run("void Hooks.on('combatStart', () => turnLog.push('system'))")
    gm.run(f"{API}.open()")
    gm.page.get_by_role("button", name="Start fight").click()
    gm.until("game.combat.started")
    assert gm.events == ["system", "round", "start Ada"]
