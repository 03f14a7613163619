"""The module's ready macros, dnd5e's criticals, and the Foundry macros that need no module."""

import pytest

from support.foundry import connector

CRITICAL = {"isCritical": True}


def test_each_ready_macro_does_its_job(world):
    here = world(["interrupts", "drama-cards", "max-die-crits"])
    gm = here.connected_gm()
    gm.page.get_by_role("button", name="Table").click()
    for made in (1, 2):
        gm.page.get_by_role("button", name="Create macros").click()
        gm.until(f"document.body.innerText.split('Macros directory').length > {made}")
    assert gm.run("game.macros.size") == 6
    gm.encounter("Ada", "Bo", "Orc")
    gm.press("startCombat")
    bo = here.player("bo")

    bo.macro("Whose turn?")
    bo.sees("#notifications", "Round 1: Ada is about to act")
    bo.macro("Interrupt")
    bo.sees(".tablerules-strip", "Bo is about to act")
    bo.macro("Next turn")
    gm.until("game.combat.combatant?.name === 'Bo'")

    bo.macro("Drama hand")
    bo.sees(
        "#tablerules-panel", here.named("Bo")["widgets"]["drama-cards.hand"]["value"][0]["text"]
    )
    bo.macro("Critical damage", weapon="2d6+4")
    gm.sees("#chat", "12 + 1d6")
    bo.macro("Critical damage")
    bo.page.get_by_label("Weapon").fill("1d8+3")
    bo.page.keyboard.press("Enter")
    gm.sees("#chat", "8 + 1d8")

    bo.macro("New session")
    assert here.table.view["session"] == 1
    gm.macro("New session")
    assert here.table.view["session"] == 2


@pytest.mark.parametrize(
    ("options", "formulas"),
    [
        ({}, ["1d6 + 4 + 1d4 + 12", "2d8"]),
        ({"add": "weapon-dice", "extra_dice": "double"}, ["2d6 + 4 + 2d4 + 12", "4d8"]),
        ({"extra_dice": "max"}, ["1d6 + 4 + 1d4 + 16", "2d8 + 16"]),
    ],
)
def test_a_players_dnd5e_critical_follows_the_ruleset(world, options, formulas):
    here = world({"max-die-crits": options})
    here.connected_gm()
    ada = here.player("ada")

    def rolled(options):
        return ada.run("(options) => damageFormulas(['2d6 + 4 + 1d4', '2d8'], options)", options)

    assert rolled(CRITICAL) == formulas
    own_settings = {"powerfulCritical": True, "multiplyNumeric": True}
    assert rolled(CRITICAL | {"critical": own_settings}) == formulas
    assert rolled({}) == ["2d6 + 4 + 1d4", "2d8"]
    brutal = rolled(CRITICAL | {"critical": {"bonusDice": 1}})
    assert int(brutal[0][0]) == int(formulas[0][0]) + 1

    here.table.do("suspend", rule="max-die-crits")
    ada.until("damageFormulas(['2d6 + 4'], {isCritical: true})[0] === '4d6 + 4'")


def test_the_maximum_of_a_typed_die_keeps_its_damage_type(world):
    gm = world({"max-die-crits": {"extra_dice": "max"}}).connected_gm()
    formulas = gm.run("damageFormulas(['1d8 + 1d6[fire]'], {isCritical: true})")
    assert formulas == ["1d8 + 1d6[fire] + 8 + 6[fire]"]


def test_the_standalone_macros_make_no_roll_or_link_of_a_name(world, tmp_path):
    here = world(data=tmp_path)
    here.table.do("add", name="[[1d6]] @UUID[a]")
    here.table.do("start")
    ada = here.join("ada")
    for posted, name in enumerate(("show the order", "announce every turn"), 1):
        macro = {"name": name, "command": connector(here.table, name)}
        ada.run("async (data) => void await Macro.create(data)", macro)
        ada.macro(name)
        ada.until(f"game.messages.size === {posted}")
    assert "".join(ada.texts("#chat")).replace("\u2060", "").count("[[1d6]] @UUID[a]") == 2


def test_the_standalone_macros_poll_and_subscribe_without_the_module(world, serve, tmp_path):
    (tmp_path / "rules.yaml").write_text("rules: []")
    server = serve(tmp_path / "rules.yaml")
    for name in ("<i>Ada</i>", "Bo", "Orc"):
        server.gm.do("add", name=name, hidden=name == "Orc")
    server.gm.do("start")
    ada = world(table=server.gm, data=tmp_path).join("ada")
    for name in ("show the order", "announce every turn"):
        macro = {"name": name, "command": connector(server.gm, name)}
        assert server.gm.token not in macro["command"]
        ada.run("async (data) => void await Macro.create(data)", macro)

    ada.macro("show the order")
    ada.sees("#chat b", "<i>Ada</i>")
    assert ada.texts("#chat ol li") == ["<i>Ada</i>", "Bo"]

    ada.macro("announce every turn")
    ada.sees("#chat", "Round 1: <i>Ada</i>")
    server.restart().gm.do("next")
    ada.sees("#chat", "Round 1: Bo")
    ada.macro("announce every turn")
    server.gm.do("next")
    server.gm.do("next")
    ada.macro("show the order")
    ada.sees("#chat", "Round 2")
    assert ada.run("game.messages.size") == 4


def test_the_client_example_runs_from_another_origin(world, tmp_path):
    here = world(data=tmp_path)
    page = here.join("ada").page
    with page.expect_console_message(lambda message: message.text == "Nobody's turn"):
        page.evaluate(f"async () => {{ {connector(here.table, 'JavaScript')}\n}}")
    here.table.do("add", name="Orc")
    with page.expect_console_message(lambda message: message.text == "Orc"):
        here.table.do("start")
