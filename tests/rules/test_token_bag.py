from collections import Counter

import pytest

from support.odds import agrees, figures, foe, hero, play

END = "End of the round"


@pytest.fixture
def table(new_table):
    table = new_table("troika")
    table.add_player("Ada", interrupts=3)
    table.add("Orc", tokens=2)
    table.add("Rat")
    return table


def fill(table, *draws):
    """Fix the order of a bag, by each token's owner."""
    ids, seen = {who["name"]: who["id"] for who in table.view["combatants"]}, Counter()
    for name in draws:
        table.stack("end-of-round" if name == END else f"{ids[name]}:{seen[name]}")
        seen[name] += 1


def test_tokens_are_drawn_until_the_end_token_and_some_get_no_turn(table):
    fill(table, "Ada", "Ada", END)
    table.do("start")
    assert table.widget("token-bag.tokens", on="Ada") == 1
    assert table.play_round() == ["Ada", "Ada", END]


def test_the_gm_gives_an_enemy_token_to_any_enemy(table):
    fill(table, "Orc", "Orc", "Rat", END)
    table.do("start")
    for _ in range(3):
        assert (table.choices, table.player("Ada").view["prompts"]) == (["Orc", "Rat"], [])
        table.answer("Rat")
        table.do("next")
    assert table.order == ["Rat", "Rat", "Rat", END]


def test_nobody_is_asked_about_own_tokens_allies_or_a_lone_enemy(table):
    table.add("Mule", side="party", pc=False)
    table.do("edit", who="Rat", defeated=True)
    fill(table, "Mule", "Orc", END)
    table.do("start")
    assert table.play_round() == ["Mule", "Orc", END]
    table.do("end")
    table.do("edit", who="Rat", defeated=False)
    table.set_rules({"token-bag": {"enemy_tokens": "own", "party_tokens": 3}})
    fill(table, "Rat", "Ada", "Ada", "Ada", END)
    table.do("start")
    assert table.play_round() == ["Rat", "Ada", "Ada", "Ada", END]


def test_no_seat_can_tell_how_many_draws_are_left(new_table):
    seen = []
    for draws in (["Ada", END], ["Ada", "Orc", "Ada", END]):
        table = new_table(["token-bag", "interrupts"])
        ada = table.add_player("Ada", interrupts=3)
        table.add("Orc")
        fill(table, *draws)
        table.do("start")
        views = [table.view, ada.view]
        seen.append([view | {"played_at": 0} for view in views])
    assert seen[0] == seen[1]


def test_an_interrupt_takes_a_token_even_from_behind_the_end(table):
    table.set_rules(["token-bag", "interrupts"])
    fill(table, "Orc", END, "Ada", "Ada")
    table.do("start")
    table.answer("Orc")
    table.player("Ada").do("interrupts.play")
    assert (table.turn, table.widget("token-bag.tokens", on="Ada")) == ("Ada", 1)
    table.do("next")
    assert table.turn == "Orc"


def test_the_end_token_cannot_be_interrupted(table):
    table.set_rules(["token-bag", "interrupts"])
    fill(table, END)
    table.do("start")
    assert "Too late" in table.player("Ada").refused("interrupts.play")


def test_a_late_arrivals_tokens_go_into_the_bag(table):
    fill(table, "Ada", END)
    table.do("start")
    table.add_player("Bo")
    assert (table.turn, table.widget("token-bag.tokens", on="Bo")) == ("Ada", 2)


def test_an_arrival_does_not_put_back_the_token_that_the_gm_is_holding(table):
    fill(table, "Orc")
    table.do("start")
    for n in range(8):
        table.add_player(f"Extra {n}")
    table.answer("Rat")
    assert table.turn == "Rat"


def test_a_round_without_a_turn_counts_for_conditions(table):
    table.do("conditions.add", who="Orc", name="Dazed", rounds=2)
    fill(table, END)
    table.do("start")
    table.do("next")
    assert table.widget("conditions.has-dazed", on="Orc") == "Dazed, 1 round"


def test_shaking_changes_what_an_undo_has_shown(table):
    fill(table, "Ada", END)
    table.do("start")
    table.do("next")
    table.do("undo")
    table.stack(f"{table.combatant('Ada')['id']}:1")
    table.do("token-bag.shake")
    table.do("next")
    assert table.turn == "Ada"


def test_a_play_test_finds_that_n_tokens_miss_one_round_in_n_plus_one():
    report = play("troika", hero("Ada"), foe("Orc", tokens=4), fights=2000)
    missed = figures(report, "without a turn")
    assert agrees(missed["Ada"], 1 / 3)
    assert agrees(missed["Orc"], 1 / 5)
