from collections import Counter

import pytest

LEFT = "initiative-deck.left"


@pytest.fixture
def fight(new_table):
    def start(*order, rules=(), seed=1, roster="ABCD"):
        table = new_table(["initiative-deck", *rules], seed=seed)
        for name in roster:
            table.add(name, interrupts=5)
        table.stack(*order)
        table.do("start")
        return table

    return start


def left(seat):
    return seat.view["widgets"][LEFT]["text"]


def chi_squared(counts, kinds):
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def test_the_card_drawn_has_the_turn_and_the_deck_is_shuffled_each_round(fight):
    table = fight("C", "A", "D", "B")
    table.stack("B", "D", "C", "A")
    assert table.play_round() == ["C", "A", "D", "B"]
    assert table.play_round() == ["B", "D", "C", "A"]


def test_only_drawn_cards_are_in_the_order_and_the_rest_are_listed_by_name(fight):
    table = fight("C", "D", "B", "A", roster="DCBA")
    assert (table.order, left(table)) == (["C"], "A, B, D")
    table.do("next")
    assert (table.order, left(table.watcher())) == (["C", "D"], "A, B")


def test_not_even_the_gm_can_tell_two_undrawn_orders_apart(fight):
    one, other = fight("A", "B", "C", "D"), fight("A", "D", "C", "B")
    for table in (one, other):
        table.add("Wolf")
        table.do("edit", who="B", defeated=True)
    assert one.view | {"played_at": 0} == other.view | {"played_at": 0}
    assert one.log == other.log


def test_players_are_not_told_of_a_hidden_card(fight):
    table = fight("A", "B", "C", "D")
    table.do("edit", who="C", hidden=True)
    assert (left(table), left(table.watcher())) == ("B, C, D", "B, D")


def test_every_order_is_equally_likely(fight):
    table = fight(roster="ABC")
    orders = Counter(tuple(table.play_round()) for _ in range(360))
    assert all(sorted(order) == ["A", "B", "C"] for order in orders)
    assert chi_squared(orders, 6) < 20.5  # One in a thousand.


def test_a_late_arrival_is_equally_likely_to_fall_anywhere_among_the_undrawn(fight):
    table, places = fight(), Counter()
    table.do("edit", who="D", defeated=True)
    for _ in range(150):
        table.add("Wolf")
        places[table.play_round().index("Wolf")] += 1
        table.do("end")
        table.do("remove", who="Wolf")
        table.do("start")
    assert 0 not in places
    assert chi_squared(places, 3) < 13.8


def test_a_wolf_joins_during_the_last_turn_and_still_acts(fight):
    table = fight("A", "B", roster="AB")
    table.do("next")
    at = table.view["turn"]["at"]
    table.add("Wolf")
    assert table.view["turn"]["at"] == at
    assert table.log[-2:] == ["Joined: Wolf", "Wolf will act this round"]
    assert table.play_round() == ["B", "Wolf"]


def test_a_group_has_one_card_and_outlives_a_member(new_table):
    table = new_table(["initiative-deck"])
    table.add("Goblin", number=3, group="Left")
    table.add("Goblin", number=3, group="Right")
    table.add("Lair", event=True)
    table.stack("Right", "Lair", "Left")
    table.do("start")
    table.do("remove", who="Goblin 1")
    assert table.play_round() == ["Right", "Lair", "Left"]


def test_the_defeated_are_skipped_unless_healed_before_their_card_is_drawn(fight):
    table = fight("A", "B", "C", "D")
    for name in "BD":
        table.do("edit", who=name, defeated=True)
    table.do("next")
    for name in "BD":
        table.do("edit", who=name, defeated=False)
    assert table.play_round() == ["C", "D"]


def test_undo_shows_the_same_card_until_the_rest_are_shuffled(fight):
    table = fight("A", "B", "C", "D")
    for _ in range(2):
        table.do("next")
        assert table.turn == "B"
        table.do("undo")
    table.stack("D", "C", "B")
    table.do("initiative-deck.shuffle")
    assert table.play_round() == ["A", "D", "C", "B"]


def test_shuffling_leaves_an_interrupted_card_face_up(fight):
    table = fight("A", "B", "C", "D", rules=["interrupts"])
    table.do("interrupts.play", who="C")
    table.stack("D", "B")
    table.do("initiative-deck.shuffle")
    assert table.play_round() == ["C", "A", "D", "B"]


def test_there_is_nothing_to_shuffle_out_of_a_fight(new_table):
    assert "no fight" in new_table(["initiative-deck"]).refused("initiative-deck.shuffle")


def test_switched_on_in_mid_round_it_deals_only_those_still_to_act(new_table):
    table = new_table()
    for name in "ABCD":
        table.add(name)
    table.do("start")
    table.do("next")
    table.stack("D", "C")
    table.set_rules(["initiative-deck"])
    assert table.play_round() == ["B", "D", "C"]


def test_switched_back_on_in_a_later_round_it_does_not_repeat_the_old_order(fight):
    table = fight("A", "B", "C", "D")
    table.set_rules([])
    table.play_round()
    table.stack("D", "C", "B")
    table.set_rules(["initiative-deck"])
    assert table.play_round() == ["A", "D", "C", "B"]
