"""Rules that were written apart, played together under other games' turn orders."""

import pytest

from support.games import play_rounds, step

GAMES = ["pathfinder-cards", "savage-worlds", "year-zero", "troika", "popcorn", "sides"]


@pytest.fixture(params=GAMES)
def table(request, new_table, tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text(f"extends: {request.param}\nrules: {{interrupts: on, drama-cards: on}}\n")
    table = new_table(path)
    table.add_player("Ada", interrupts=2, level=20)
    table.add_player("Bo", interrupts=2, level=1)
    table.add("Orc", number=2, hp=9)
    table.do("start")
    return table


def acting(table):
    view = table.view
    ids = view["turn"]["actors"] if view["turn"] else []
    return [who["name"] for who in view["combatants"] if who["id"] in ids]


def play_until(table, is_reached):
    for n in range(300):
        if is_reached():
            return
        step(table, choice=-(n % 3 == 0))
    raise AssertionError("it never happened")


def can_interrupt(seat):
    return seat.combatant("Ada")["widgets"]["interrupts.play"]["enabled"]


def test_an_interrupter_acts_and_the_interrupted_are_announced_again(table):
    ada = table.player("Ada")
    play_until(table, lambda: can_interrupt(ada))
    interrupted = acting(table)
    ada.do("interrupts.play")
    assert (acting(table), ada.widget("interrupts.left", on="Ada")) == (["Ada"], 1)
    ada.do("next")
    assert (acting(table), table.view["phase"]) == (interrupted, "announced")


def test_an_interrupt_moves_a_turn_and_adds_none(table):
    ada = table.player("Ada")
    play_until(table, lambda: can_interrupt(ada))
    ada.do("interrupts.play")
    this_round = table.view["round"]
    play_until(table, lambda: table.view["round"] > this_round)
    log = table.log
    lines = log[log.index(f"Round {this_round}") : log.index(f"Round {this_round + 1}")]
    turns = [line for line in lines if line.endswith("'s turn") and "Ada" in line]
    assert 1 <= len(turns) <= (2 if "token-bag" in table.view["ruleset"]["rules"] else 1)


def test_a_condition_ends_when_the_named_turn_starts(table):
    table.do("conditions.add", who="Orc 1", name="Marked", until="start", of="Ada")
    play_until(table, lambda: "Ada" in acting(table))
    assert table.widget("conditions.has-marked", on="Orc 1")
    table.do("begin")
    assert table.widget("conditions.has-marked", on="Orc 1") is None


def test_a_condition_loses_one_round_a_round(table):
    play_rounds(table, 1)
    table.do("conditions.add", who="Bo", name="Dazed", rounds=9)
    play_rounds(table, 1)
    left = int(table.widget("conditions.has-dazed", on="Bo").split()[1])
    play_rounds(table, 4)
    assert table.widget("conditions.has-dazed", on="Bo") == f"Dazed, {left - 4} rounds"


def test_a_lair_acts_once_a_round(table):
    table.add("Lair", event=True)
    rounds = play_rounds(table, 5)[1:]
    assert [played.count("Lair") for played in rounds] == [1] * 4


def test_an_ambush_appears_when_it_first_acts(table):
    table.do("end")
    table.do("remove", who=["Orc 1", "Orc 2"])
    table.add("Goblin", number=10, group="Goblins", hidden=True, reveal=True)
    watcher = table.watcher()
    assert len(watcher.view["combatants"]) == 2
    table.do("start")
    play_until(table, lambda: "Goblin 1" in acting(table))
    assert len(watcher.view["combatants"]) == 12


def play_card(table, card):
    """Give Ada a Drama card, wherever it is, and have her play it."""
    for name in ("Ada", "Bo"):
        if any(held["id"] == card for held in table.widget("drama-cards.hand", on=name)):
            table.do("drama-cards.take", who=name, card=card)
    table.do("drama-cards.give", who="Ada", card=card)
    table.player("Ada").do("drama-cards.play", card=card)


@pytest.mark.parametrize("card", ["hard-on-their-heels", "time-stands-still"])
def test_a_drama_card_gives_the_next_turn(table, card):
    play_until(table, lambda: can_interrupt(table))
    play_card(table, card)
    table.do("next")
    assert acting(table) == ["Ada"]


def test_a_drama_card_acts_at_an_announcement(table):
    play_until(table, lambda: can_interrupt(table))
    announced = acting(table)
    play_card(table, "beat-them-to-it")
    assert acting(table) == ["Ada"]
    table.do("next")
    assert acting(table) == announced


def test_a_drama_card_redraws_where_there_are_cards(table):
    play_until(table, lambda: can_interrupt(table))
    before = len(table.log)
    play_card(table, "false-start")
    dealt = any(line.startswith("Dealt to Ada") for line in table.log[before:])
    assert dealt == ("card-initiative" in table.view["ruleset"]["rules"])
    play_until(table, lambda: "Ada" in acting(table))


def test_a_drama_cards_condition_runs_out(table):
    play_until(table, lambda: can_interrupt(table))
    play_card(table, "now-you-see-me")
    play_until(table, lambda: "Ada" in acting(table))
    assert table.widget("conditions.has-invisible", on="Ada")
    table.do("next")
    assert table.widget("conditions.has-invisible", on="Ada") is None
