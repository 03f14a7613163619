"""Moving, casting and disrupting."""

import pytest

from support.timed import advance_to, cast, counts, move, roll_call, timeline


@pytest.mark.parametrize(
    ("distance", "attacks"),
    [(10, [17, 13, 7]), (20, [13, 13, 7]), (25, [12, 7]), (40, [7, 7]), (41, [6]), (60, [])],
)
def test_a_move_delays_attacks_and_loses_those_whose_time_it_outlasts(table, distance, attacks):
    move(table, "A", distance)
    assert (table.view["turn"]["kind"], table.view["turn"]["count"]) == ("move", 20)
    assert counts(table, "A", "attack") == attacks
    assert table.play_round().count("A") == 1 + len(attacks)


@pytest.mark.parametrize(("movement", "attacks"), [(50, [10, 8]), (30, [5])])
def test_a_slower_mover_arrives_later(abc, movement, attacks):
    table = abc(movement=movement)
    table.do("start")
    table.do("next")
    move(table, "B", 20)
    assert counts(table, "B", "attack") == attacks


@pytest.mark.parametrize(
    ("distance", "reason"),
    [
        (25, "A loses attack 1 of 3: the move ends 42% of the way through their round, and the "),
        (45, "A loses attacks 1 to 2 of 3: the move ends 75%"),
        (60, "A has no attack left: the move takes the rest of their round"),
    ],
)
def test_the_log_says_why_an_attack_was_lost(table, distance, reason):
    move(table, "A", distance)
    assert table.log[-1].startswith(reason)


@pytest.mark.parametrize("on_arrival", [False, True])
def test_moves_in_one_turn_add_up(table, on_arrival):
    move(table, "A", 10)
    if on_arrival:
        advance_to(table, "A", 17)
    move(table, "A", 15)
    assert counts(table, "A", "attack") == [12, 7]
    assert "A moves 15, arriving on 12" in table.log


def test_a_move_between_attacks_starts_from_that_moment(table):
    advance_to(table, "A", 13)
    assert "only 40" in table.refused("segmented-time.move", who="A", distance=45)
    move(table, "A", 10)
    assert counts(table, "A", "attack") == [20, 10, 7]


def test_a_move_is_refused_out_of_turn_too_far_or_with_no_speed(table):
    assert table.refused("segmented-time.move", who="B", distance=5) == "It is not B's turn."
    assert "only 60" in table.refused("segmented-time.move", who="A", distance=61)
    table.do("edit", who="A", stats={"movement": 0})
    assert "only 0" in table.refused("segmented-time.move", who="A", distance=5)
    table.do("edit", who="A", stats={"movement": None})
    assert "A has no `movement`" in table.refused("segmented-time.move", who="A", distance=5)


def test_an_instant_spell_goes_off_last_on_its_count(table):
    table.add("D", initiative_mod=-1)
    table.do("rolled-initiative.set", who="D", total=15)
    advance_to(table, "C")
    cast(table, "C")
    assert timeline(table)[2:6] == ["C 15 spell", "D 15", "C 15 spell", "A 13"]
    advance_to(table, "A", 13)
    assert "C's Sleep goes off" in table.log


@pytest.mark.parametrize("distance", [0, 30])
def test_a_one_round_spell_goes_off_just_before_the_casters_next_turn(table, distance):
    advance_to(table, "C")
    if distance:
        move(table, "C", distance)
    cast(table, "C", "round")
    assert counts(table, "C", "spell") == [5 if distance else 15]
    assert table.log[-1].endswith("last on 16 of the next round")
    table.play_round()
    assert timeline(table)[:4] == ["A 20", "B 18", "C 16 spell", "C 15"]
    assert table.watcher().widget("segmented-time.casting", on="C") == "Casting Sleep"
    advance_to(table, "C", 15)
    assert table.widget("segmented-time.casting", on="C") is None


@pytest.mark.parametrize("on_arrival", [False, True])
def test_a_spell_after_a_move_is_cast_on_arrival(table, on_arrival):
    advance_to(table, "C")
    move(table, "C", 30)
    if on_arrival:
        advance_to(table, "C", 5)
    cast(table, "C")
    assert timeline(table)[-3:] == ["A 7", "C 5 spell", "C 5 spell"]


def test_a_one_round_spell_from_the_top_count_ends_this_round(table):
    cast(table, "A", "round")
    assert timeline(table) == ["A 20 spell", "B 18", "C 15", "B 8", "A 1 spell"]


def test_a_spell_takes_the_place_of_only_the_remaining_attacks(table):
    advance_to(table, "A", 13)
    cast(table, "A")
    assert (counts(table, "A", "attack"), counts(table, "A", "spell")) == ([20], [13, 13])


def test_a_caster_can_do_nothing_more_and_a_full_move_leaves_no_time_to_cast(table):
    cast(table, "A")
    assert table.refused("segmented-time.move", who="A", distance=5) == "A is casting Sleep."
    assert table.refused("segmented-time.cast", who="A", spell="Web") == "A is casting Sleep."
    assert "cannot give it up" in table.refused("hold.wait", who="A")
    advance_to(table, "B")
    move(table, "B", 50)
    assert "no time left" in table.refused("segmented-time.cast", who="B", spell="Web")


@pytest.mark.parametrize("next_round", [False, True])
@pytest.mark.parametrize(
    ("command", "args"), [("segmented-time.disrupt", {}), ("edit", {"defeated": True})]
)
def test_disruption_or_defeat_stops_a_spell(table, command, args, next_round):
    advance_to(table, "C")
    cast(table, "C", "round")
    table.play_round() if next_round else table.do("next")
    table.do(command, who="C", **args)
    table.do("edit", who="C", defeated=False)
    assert table.widget("segmented-time.casting", on="C") is None
    table.play_round()
    table.play_round()
    assert "C's Sleep goes off" not in table.log
    assert table.refused("segmented-time.disrupt", who="C") == "C is not casting a spell."


def test_a_spell_disrupted_in_its_own_slot_does_not_go_off(table):
    cast(table, "A")
    table.do("next")
    table.do("segmented-time.disrupt", who="A")
    assert table.turn == "B"
    assert "A's Sleep goes off" not in table.log


def test_a_move_or_a_casting_shows_the_count_that_it_lasts_until(table):
    move(table, "A", 25)
    advance_to(table, "C")
    cast(table, "C", "round")
    slots = table.watcher().view["order"]
    until = [s["widgets"]["segmented-time.until"] for s in slots if "widgets" in s]
    assert [(each["value"], each["text"]) for each in until] == [(12, "12"), (0, "next round")]


def test_a_carried_slot_can_be_spent_moving(long_round):
    long_round.play_round()
    advance_to(long_round, "Slow", 17)
    move(long_round, "Slow", 10)
    assert timeline(long_round)[1:] == ["Slow 17 move", "Slow 13", "Quick 12", "Slow 9", "Slow 1"]


def test_a_player_moves_and_casts_only_while_their_buttons_are_live(table):
    def live(seat, name):
        widgets = seat.combatant(name)["widgets"]
        return [verb for verb in ("move", "cast") if widgets[f"segmented-time.{verb}"]["enabled"]]

    a, c = table.player("A"), table.player("C")
    assert (live(a, "A"), live(c, "C")) == (["move", "cast"], [])
    a.do("segmented-time.move", distance=60)
    assert live(a, "A") == []
    advance_to(table, "C")
    c.do("segmented-time.cast", spell="Web")
    assert live(c, "C") == []
    assert "cannot use" in a.refused("segmented-time.disrupt", who="C")


def test_a_spell_carried_to_the_last_count_does_not_go_off_before_it_is_cast(table):
    roll_call(table, C=1, start=False)
    advance_to(table, "C")
    move(table, "C", 59)
    cast(table, "C")
    table.play_round()
    spell = [slot["label"] for slot in table.view["order"] if slot["kind"] == "spell"]
    assert (spell, counts(table, "C")) == (["Casting Sleep", "Sleep"], [1, 1, 1])
