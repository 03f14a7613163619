from collections import Counter

import pytest

from support.timed import advance_to, counts, roll_call, timeline

RULES = ["rolled-initiative", "segmented-time", "hold"]


@pytest.fixture
def abc(new_table):
    """The table of the worked examples, not yet started."""

    def make(rules=RULES, **b):
        table = new_table(rules)
        table.add("A", side="party", attacks=3, movement=60)
        table.add("B", attacks=2, **{"movement": 50, **b})
        table.add("C", side="party", speed=30)
        roll_call(table, A=20, B=18, C=15, start=False)
        return table

    return make


@pytest.fixture
def table(abc):
    table = abc()
    table.do("start")
    return table


def move(seat, who, distance):
    seat.do("segmented-time.move", who=who, distance=distance)


def cast(seat, who, time="instant"):
    seat.do("segmented-time.cast", who=who, spell="Sleep", time=time)


def test_attacks_are_spread_over_the_round(table):
    assert timeline(table) == ["A 20", "B 18", "C 15", "A 13", "B 8", "A 7"]
    assert {slot["kind"] for slot in table.view["order"]} == {"attack"}
    assert table.widget("segmented-time.length") == 20


def test_only_a_first_slot_starts_a_turn(table):
    table.play_round()
    assert table.log.count("A's turn") == 2
    assert "A: Attack 3" in table.log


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


def test_someone_waiting_can_answer_a_spell_as_it_goes_off(table):
    advance_to(table, "B")
    table.do("hold.wait", who="B")
    cast(table, "C")
    table.do("next")
    table.do("hold.act", who="B")
    assert table.turn == "B"
    table.do("segmented-time.disrupt", who="C")
    assert table.play_round() == ["B", "A", "A", "B"]
    assert "C's Sleep goes off" not in table.log


def test_waiting_puts_off_a_whole_turn_which_is_spread_from_the_new_count(table):
    table.do("hold.wait", who="A")
    assert timeline(table) == ["A 20", "B 18", "C 15", "B 8"]
    table.do("next")
    table.do("hold.act", who="A")
    assert timeline(table)[2:] == ["A 15", "C 15", "B 8", "A 8", "A 2"]
    table.play_round()
    assert timeline(table) == ["B 18", "A 15", "C 15", "B 9", "A 9", "A 3"]


def test_waiting_with_a_later_attack_holds_only_that_one(table):
    advance_to(table, "A", 13)
    table.do("hold.wait", who="A")
    table.do("hold.act", who="A")
    assert timeline(table)[4:] == ["A 8", "B 8", "A 7"]


def test_a_held_turn_can_be_spent_moving(table):
    advance_to(table, "C")
    table.do("hold.wait", who="C")
    table.do("hold.act", who="C")
    move(table, "C", 30)
    assert timeline(table)[3:] == ["C 13 move", "A 13", "B 8", "A 7", "C 3"]


@pytest.mark.parametrize("cut_down", [False, True])
def test_someone_defeated_in_their_slot_does_no_more(table, cut_down):
    table.do("hold.wait", who="A")
    if cut_down:
        move(table, "B", 5)
        table.do("hold.act", who="A")
    table.do("edit", who="B", defeated=True)
    table.do("next")
    assert "B" not in table.play_round()


def test_a_move_or_a_casting_shows_the_count_that_it_lasts_until(table):
    move(table, "A", 25)
    advance_to(table, "C")
    cast(table, "C", "round")
    slots = table.watcher().view["order"]
    until = [s["widgets"]["segmented-time.until"]["value"] for s in slots if "widgets" in s]
    assert until == [12, 0]


def test_a_play_test_reports_the_load_on_each_count(table):
    for _ in range(5):
        table.do("next")
    rule, tally = table.live.views.book.rules["segmented-time"], Counter()
    rule.tally_round(tally)
    load, _ = rule.findings(tally, 2)
    assert {f.label: f.value for f in load.figures} == dict.fromkeys(
        ["20", "18", "15", "13", "8"], 0.5
    )


@pytest.fixture
def long_round(new_table):
    table = new_table(RULES)
    table.add("Quick", attacks=2)
    table.add("Slow", attacks=3, movement=60)
    roll_call(table, Quick=25, Slow=9)
    return table


def test_halves_round_up_and_what_falls_below_one_is_carried_over(long_round):
    assert timeline(long_round) == ["Quick 25", "Quick 12", "Slow 9", "Slow 1"]
    for _ in range(2):
        long_round.play_round()
        assert timeline(long_round) == ["Quick 25", "Slow 17", "Quick 12", "Slow 9", "Slow 1"]


def test_the_length_is_fixed_for_a_round_and_carried_slots_keep_their_share(long_round):
    long_round.do("next")
    long_round.do("rolled-initiative.set", who="Quick", total=50)
    assert counts(long_round, "Slow") == [9, 1]
    long_round.play_round()
    assert counts(long_round, "Slow") == [34, 9]


def test_rolls_typed_in_as_a_round_opens_set_its_order_and_length(table):
    roll_call(table, A=12, B=10, C=6, start=False)
    assert timeline(table) == ["A 12", "B 10", "A 8", "C 6", "A 4", "B 4"]
    assert table.turn == "A"


def test_a_carried_slot_can_be_spent_moving(long_round):
    long_round.play_round()
    advance_to(long_round, "Slow", 17)
    move(long_round, "Slow", 10)
    assert timeline(long_round)[1:] == ["Slow 17 move", "Slow 13", "Quick 12", "Slow 9", "Slow 1"]


def test_after_a_new_roll_a_turn_waits_for_what_was_carried_over(long_round):
    long_round.set_rules([*RULES, "reshuffle"])
    long_round.do("edit", who="Quick", stats={"initiative_mod": 5})
    long_round.stack_dice(20, 20)
    long_round.play_round()
    assert counts(long_round, "Slow") == [17, 17, 9]
    first, second = [slot for slot in long_round.view["order"] if slot["count"] == 17]
    assert (first["starts_turn"], second["starts_turn"]) == (False, True)


def test_a_turn_that_waited_for_a_spell_stays_put_when_it_is_disrupted(abc):
    table = abc([*RULES, "reshuffle"])
    table.do("start")
    advance_to(table, "C")
    cast(table, "C", "round")
    table.stack_dice(20, 18, 19)
    table.play_round()
    assert timeline(table)[:4] == ["A 20", "B 18", "C 16 spell", "C 15"]
    table.do("next")
    table.do("segmented-time.disrupt", who="C")
    assert timeline(table)[:3] == ["A 20", "B 18", "C 15"]


def test_on_one_count_the_higher_initiative_goes_first_and_low_totals_count_as_one(new_table):
    table = new_table(RULES)
    for name, attacks in [("Worst", 1), ("Bad", 1), ("Mid", 1), ("Top", 2)]:
        table.add(name, attacks=attacks)
    roll_call(table, Worst=-2, Bad=0, Mid=10, Top=20)
    assert timeline(table) == ["Top 20", "Top 10", "Mid 10", "Bad 1", "Worst 1"]


def test_with_no_spread_a_whole_turn_is_on_one_count(abc):
    table = abc({"rolled-initiative": True, "segmented-time": {"spread": False}})
    table.do("start")
    assert timeline(table) == ["A 20", "B 18", "C 15"]
    move(table, "A", 25)
    assert timeline(table) == ["A 20 move", "A 20", "B 18", "C 15"]
    assert table.view["order"][1]["label"] == "2 attacks"
    advance_to(table, "C")
    cast(table, "C", "round")
    table.play_round()
    assert timeline(table) == ["A 20", "B 18", "C 16 spell", "C 15"]


@pytest.fixture
def pack(new_table):
    table = new_table(RULES)
    table.add("Alpha", group="Wolves", attacks=4, movement=80)
    table.add("Wolf", group="Wolves", attacks=2, movement=80, number=2)
    roll_call(table, Alpha=20)
    return table


def test_each_member_of_a_group_has_their_own_attacks(pack):
    assert timeline(pack) == ["Wolves 20", "Alpha 15", "Wolves 10", "Alpha 10", "Alpha 5"]


def test_a_groups_slot_becomes_a_move_only_when_all_of_them_move(pack):
    move(pack, "Alpha", 8)
    assert timeline(pack)[:3] == ["Wolves 20", "Alpha 18", "Alpha 15"]
    move(pack, "Wolf 1", 8)
    move(pack, "Wolf 2", 8)
    assert timeline(pack)[:3] == ["Wolves 20 move", "Wolves 18", "Alpha 15"]


@pytest.mark.parametrize(("total", "now"), [(14, [14, 4]), (19, []), (30, [])])
def test_a_late_arrival_whose_count_has_passed_makes_no_attack_until_next_round(table, total, now):
    advance_to(table, "C")
    table.stack_dice(10)
    table.add("Wolf", attacks=2, initiative_mod=total - 10)
    assert (table.turn, counts(table, "Wolf"), counts(table, "A")) == ("C", now, [20, 13, 7])
    table.play_round()
    assert len(counts(table, "Wolf")) == 2


def test_a_hidden_high_roll_sets_the_length_and_only_the_gm_is_shown_it(abc):
    table = abc()
    table.add("Lurker", hidden=True, attacks=2)
    roll_call(table, Lurker=30)
    assert counts(table, "Lurker") == [30, 15]
    assert table.widget("segmented-time.length") == 30
    for seat in (table.watcher(), table.player("A")):
        assert timeline(seat) == ["A 20", "B 18", "C 15", "A 10", "B 3"]
        assert seat.widget("segmented-time.length") is None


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


def test_switched_on_in_mid_round_it_spreads_the_turns_that_are_not_over(abc):
    table = abc(["rolled-initiative"])
    table.do("start")
    table.do("next")
    table.set_rules(RULES)
    assert timeline(table) == ["A 20", "B 18", "C 15", "B 8"]


def test_switched_off_and_on_again_it_gives_back_nothing(table):
    move(table, "A", 5)
    table.set_rules(["rolled-initiative"])
    assert table.order == ["A", "B", "C"]
    advance_to(table, "C")
    table.set_rules(RULES)
    assert timeline(table)[2:] == ["C 15", "A 13", "A 7"]


def test_another_edit_to_the_rules_or_a_restart_changes_nothing(table):
    move(table, "A", 10)
    table.do("jump", who="C")
    cast(table, "C", "round")
    before = table.view["order"]
    table.set_rules([*RULES, "dice"])
    table.restart()
    assert table.view["order"] == before
    table.play_round()
    assert "C 16 spell" in timeline(table)


def test_nothing_is_carried_into_another_fight(long_round):
    long_round.play_round()
    long_round.do("end")
    roll_call(long_round, Quick=25, Slow=9)
    assert counts(long_round, "Slow") == [9, 1]
