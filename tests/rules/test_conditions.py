import pytest


@pytest.fixture
def table(new_table):
    """Ada, Bo and Orc act in that order, and it is Bo's turn."""
    table = new_table(["conditions"])
    table.add_player("Ada")
    table.add_player("Bo")
    table.add("Orc")
    table.do("start")
    table.do("next")
    return table


def badge(seat, name):
    return seat.widget("conditions.has-dazed", on=name)


def daze(table, who, **duration):
    table.do("conditions.add", who=who, name="Dazed", **duration)


def turns_while_dazed(table, name):
    turns = []
    while badge(table, name) and len(turns) < 12:
        turns.append(table.turn)
        table.do("next")
    return " ".join(turns)


@pytest.mark.parametrize(
    ("who", "duration", "turns"),
    [
        ("Orc", {"rounds": 1}, "Bo Orc"),
        ("Ada", {"rounds": 1}, "Bo Orc Ada"),
        ("Bo", {"rounds": 1}, "Bo Orc Ada Bo"),
        ("Orc", {"rounds": 2}, "Bo Orc Ada Bo Orc"),
        ("Orc", {"until": "start"}, "Bo"),
        ("Orc", {"until": "start", "of": "Bo"}, "Bo Orc Ada"),
        ("Orc", {"until": "end", "of": "Bo"}, "Bo Orc Ada Bo"),
        ("Orc", {"until": "end", "of": "Ada"}, "Bo Orc Ada"),
    ],
)
def test_how_long_a_condition_lasts(table, who, duration, turns):
    daze(table, who, **duration)
    assert turns_while_dazed(table, who) == turns
    assert f"{who}: Dazed ends" in table.log


@pytest.mark.parametrize("seed", range(6))
def test_three_rounds_cover_three_turns_when_the_order_changes(new_table, seed):
    table = new_table(["card-initiative", "reshuffle", "conditions"], seed=seed)
    table.add("Orc", number=3)
    table.do("start")
    table.do("next")
    name = table.order[seed % 2 * 2]
    daze(table, name, rounds=3)
    assert turns_while_dazed(table, name).count(name) == 3


def test_an_untimed_condition_outlasts_the_fight_and_a_timed_one_does_not(table):
    daze(table, "Ada")
    daze(table, "Orc", rounds=10)
    table.do("end")
    assert (badge(table, "Ada"), badge(table, "Orc")) == ("Dazed", None)
    button = table.widget("conditions.end-dazed", on="Ada")
    table.do(button["do"], **button["args"])
    assert badge(table, "Ada") is None


def test_a_condition_from_before_the_fight_counts_from_its_first_round(table):
    table.do("end")
    daze(table, "Bo", rounds=2)
    table.do("start")
    assert turns_while_dazed(table, "Bo") == "Ada Bo Orc Ada Bo"


@pytest.mark.parametrize("fate", [("remove", {}), ("edit", {"defeated": True})])
@pytest.mark.parametrize(("of", "turns"), [("Orc", "Bo"), ("Ada", "Bo Orc Bo Orc")])
def test_a_turn_that_will_never_come_ends_it_with_that_round(table, fate, of, turns):
    daze(table, "Bo", until="start", of=of)
    table.do(fate[0], who=of, **fate[1])
    assert badge(table, "Bo") == f"Dazed, until the end of round {1 if of == 'Orc' else 2}"
    assert turns_while_dazed(table, "Bo") == turns


def test_removing_someone_in_the_turn_that_times_it_ends_it(table):
    daze(table, "Ada", until="end", of="Orc")
    table.do("next")
    table.do("remove", who="Orc")
    assert badge(table, "Ada") is None


def test_rounds_still_pass_for_the_defeated(table):
    daze(table, "Orc", rounds=1)
    table.do("edit", who="Orc", defeated=True)
    assert turns_while_dazed(table, "Orc") == "Bo Ada Bo"


def test_a_hidden_combatants_turn_times_it_unseen(table):
    table.add("Ghost", hidden=True)
    daze(table, "Ada", until="end", of="Ghost")
    ada = table.player("Ada")
    assert (badge(ada, "Ada"), ada.log[-1]) == ("Dazed", "Ada: Dazed")
    assert badge(table, "Ada") == "Dazed, until the end of Ghost's turn"
    assert turns_while_dazed(table, "Ada") == "Bo Orc Ghost"


def test_crossing_a_round_again_after_undo_ticks_once(table):
    daze(table, "Orc", rounds=3)
    for command in ("next", "next", "undo", "next"):
        table.do(command)
    assert badge(table, "Orc") == "Dazed, 2 rounds"


def test_a_jump_ticks_nobody_on_the_way(table):
    table.add("Wolf")
    daze(table, "Orc", rounds=1)
    table.do("jump", who="Wolf")
    assert turns_while_dazed(table, "Orc") == "Wolf Orc"


def test_the_same_name_replaces_the_condition(table):
    daze(table, "Orc", rounds=1)
    table.do("conditions.add", who="Orc", name="dazed", rounds=4)
    table.play_round()
    assert badge(table, "Orc") == "dazed, 3 rounds"


def test_a_bearer_who_left_while_the_rule_was_off_is_forgotten(table):
    daze(table, "Orc")
    daze(table, "Ada")
    table.set_rules([])
    table.do("remove", who="Orc")
    table.set_rules(["conditions"])
    assert badge(table, "Ada") == "Dazed"


def test_mistakes_are_explained(table):
    add = {"who": "Orc", "name": "Dazed"}
    assert "not both" in table.refused("conditions.add", **add, rounds=1, until="end")
    assert "give `until`" in table.refused("conditions.add", **add, of="Ada")
    daze(table, "Orc")
    assert "did you mean `Dazed`" in table.refused("conditions.remove", who="Orc", name="Dazd")
    for n in range(29):
        table.do("conditions.add", who="Orc", name=f"Curse {n}")
    assert "30 conditions" in table.refused("conditions.add", who="Orc", name="Prone")


@pytest.fixture
def segmented(new_table):
    """Ada attacks on 20, 13 and 7; Bo on 9 and, carried over, on 19. It is Ada's first attack."""
    table = new_table(["rolled-initiative", "segmented-time", "conditions"])
    table.add("Ada", attacks=3)
    table.add("Bo", attacks=2)
    table.stack_dice(20, 9)
    table.do("start")
    return table


@pytest.mark.parametrize(
    ("duration", "slots"),
    [
        ({"until": "start"}, "Ada Ada Bo Ada"),
        ({"until": "end"}, "Ada Ada Bo Ada Ada Bo Ada Bo Ada"),
        ({"rounds": 1}, "Ada Ada Bo Ada Ada Bo Ada Bo Ada"),
    ],
)
def test_under_segmented_time_later_attacks_are_not_new_turns(segmented, duration, slots):
    daze(segmented, "Ada", **duration)
    assert turns_while_dazed(segmented, "Ada") == slots


@pytest.mark.parametrize("duration", [{"until": "end"}, {"rounds": 1}])
def test_a_turn_lasts_through_attacks_that_are_carried_over(segmented, duration):
    daze(segmented, "Bo", **duration)
    assert turns_while_dazed(segmented, "Bo") == "Ada Ada Bo Ada Ada Bo"
