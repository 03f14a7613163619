from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.pages import FOES, PARTY, button, fill_in, tab
from support.server import Client
from tablerules.loading.shipped import shipped_rulesets

MINE = """\
# Thursdays.
rules:
  drama-cards:
    deck: mine.csv   # ours
"""


@pytest.fixture
def own_file(tmp_path):
    (tmp_path / "mine.csv").write_text("title,text\nLuck,Roll again.\n")
    (tmp_path / "other.csv").write_text("title,text\nPrivate,Not for the table.\n")
    (tmp_path / "rules.yaml").write_text(MINE)
    return tmp_path / "rules.yaml"


def put(seat, **edit):
    return seat.request("PUT", "ruleset", json=edit)


def test_a_shipped_ruleset_is_copied_changed_and_applied(serve, screens):
    shipped = shipped_rulesets()["pathfinder-cards"]
    original = shipped.read_text(encoding="utf-8")
    server = serve("pathfinder-cards", *PARTY, *FOES)
    gm = screens.open(server.gm)
    tab(gm, "Rules")
    gm.locator("[name=aces]").select_option("high")
    gm.get_by_role("switch", name="Jokers").uncheck()
    button(gm, "Save and apply").click()

    copy = Path(gm.locator(".save-bar code").inner_text()).read_text(encoding="utf-8")
    assert "aces: high" in copy
    assert all(each.partition("#")[2] in copy for each in original.splitlines())
    assert shipped.read_text(encoding="utf-8") == original
    assert "jokers" not in server.gm.view["ruleset"]["rules"]

    button(gm, "Undo").click()
    expect(gm.get_by_role("switch", name="Jokers")).to_be_checked()
    expect(gm.locator("[name=aces]")).to_have_value("low")


def test_the_same_command_resumes_with_the_changed_copy(serve):
    server = serve("pathfinder-cards")
    put(server.gm, rules={"jokers": {"on": False}}).raise_for_status()
    assert "jokers" not in server.restart().gm.view["ruleset"]["rules"]


def test_another_turn_order_switches_off_the_first_and_what_needs_it(serve, screens):
    server = serve("pathfinder-cards", *PARTY, *FOES)
    gm = screens.open(server.gm)
    tab(gm, "Rules")
    gm.get_by_role("switch", name="Rolled initiative").check()
    for name in ("Card initiative", "Jokers"):
        expect(gm.get_by_role("switch", name=name)).not_to_be_checked()
    with gm.context.expect_page() as opened:
        button(gm, "Try these rules").click()
    assert "rolled-initiative" in opened.value.url
    opened.value.close()

    gm.locator("[data-rule=rolled-initiative] [name=dice]").fill("many")
    button(gm, "Save and apply").click()
    expect(gm.locator(".save-bar").get_by_role("alert")).to_contain_text("rolled-initiative.dice")
    assert "409" in screens.errors.pop()
    assert not list(server.data.glob("rulesets/*"))

    button(gm, "Shipped rulesets").click()
    fill_in(gm, shipped="Drama table")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Drama table")


def test_a_deck_file_is_kept_and_no_new_one_is_accepted(serve, own_file):
    gm = serve(own_file).gm
    for rules in (
        {"drama-cards": {"options": {"deck": "other.csv"}}},
        {"drama-cards": {"options": {"Deck": "other.csv"}}},
        {"Drama Cards": {"options": {"deck": "other.csv"}}},
    ):
        assert put(gm, rules=rules).status_code == 409
    assert put(gm, shipped=str(own_file)).status_code == 409
    assert put(gm, extends="other.csv").status_code == 400
    assert own_file.read_text() == MINE

    assert put(gm, rules={"drama-cards": {"options": {"pair_uses": 1}}}).status_code == 200
    assert own_file.read_text() == MINE + "    pair_uses: 1\n"
    assert sorted(path.name for path in own_file.parent.glob("*.yaml")) == ["rules.yaml"]


def test_only_the_home_tables_gm_changes_the_file(serve, own_file):
    server = serve(own_file)
    token = server.gm.do("new-table", name="other", ruleset="plain-d20")["gm_token"]
    other_gm = Client(server, token)
    for seat in (server.invite(), other_gm):
        assert put(seat, rules={"dice": {}}).status_code == 403
    described = other_gm.get("ruleset").json()
    assert (described["editable"], described["file"]) == (False, None)
