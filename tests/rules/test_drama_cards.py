from collections import Counter

import pytest

from support.drama import HAND, PLAY, PLAYS, deck_of, held, small_deck
from support.findings import findings_of
from tablerules import Refused, Rule, hook
from tablerules.loading.problems import LoadError

PAIR, GIVE, TAKE = "drama-cards.pair", "drama-cards.give", "drama-cards.take"


@pytest.fixture
def table(new_table):
    return new_table(["drama-cards"])


def test_hand_and_plays_follow_the_level(table):
    table.add_player("Ada")
    hands, plays = [], []
    for level in range(1, 22):
        table.do("edit", who="Ada", stats={"level": level})
        hands.append(len(held(table, "Ada")))
        plays.append(table.widget(PLAYS, "Ada"))
    assert hands == [4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 8, 8, 8, 8, 9, 9, 10, 10, 10, 12, 12]
    assert plays == [2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 6, 6]


def test_level_is_the_sum_of_class_levels_unless_given(table):
    table.add_player("Ada", classes="Fighter 3 / Rogue 6")
    table.add_player("Ben", classes="Fighter 3 / Rogue 6", level=3)
    assert (len(held(table, "Ada")), len(held(table, "Ben"))) == (7, 5)


def test_a_missing_level_is_named_and_counts_as_the_first(table):
    table.add_player("Ada")
    assert "Ada's sheet lacks `level`" in table.log[-1]
    assert len(held(table, "Ada")) == 4


def test_the_level_table_is_the_gms_to_change(new_table):
    levels = [{"level": 5, "hand": 2, "plays": 1}, {"level": 2, "hand": 1, "plays": 1}]
    table = new_table({"drama-cards": {"levels": levels}})
    for level in (1, 4, 9):
        table.add_player(f"P{level}", level=level)
    assert [len(held(table, name)) for name in ("P1", "P4", "P9")] == [0, 1, 2]


def test_eight_hands_at_level_twenty_share_no_card(table):
    table.add("Hero", side="party", number=8, level=20)
    assert len({card for n in range(1, 9) for card in held(table, f"Hero {n}")}) == 96


def test_foes_and_lairs_get_no_hand(table):
    table.add("Orc", level=5)
    table.add("Lair", side="party", event=True)
    assert table.widget(HAND, "Orc") is table.widget(HAND, "Lair") is None
    assert "not a creature" in table.refused(GIVE, who="Lair")


def test_a_hand_is_seen_only_by_its_owner_and_the_gm_until_a_card_is_played(table):
    table.stack("written-in-the-stars")
    ada, ben = table.add_player("Ada", level=1), table.add_player("Ben", level=1)
    cards = ada.widget(HAND, "Ada")
    assert cards == table.widget(HAND, "Ada")
    assert set(cards[0]) == {"id", "title", "text", "when"}
    assert all(card["title"] in ada.log[1] for card in cards)
    for other in (ben, table.watcher()):
        assert not any(card["title"] in f"{other.view}{other.log}" for card in cards)
    ada.do(PLAY, card="Written in the stars")
    assert ben.log[-1] == (
        "Ada plays Written in the Stars (Before you roll a d20): Do not roll. It is a natural 20."
    )


def test_a_refusal_does_not_say_who_holds_a_card(new_table):
    table = new_table(small_deck(9))
    table.stack(*(f"c{n}" for n in range(8)))
    ada, _ = table.add_player("Ada"), table.add_player("Ben")
    in_bens_hand, in_the_pile = ada.refused(PLAY, card="c4"), ada.refused(PLAY, card="c8")
    assert in_bens_hand.replace("c4", "c8") == in_the_pile


def test_plays_run_out_and_only_a_new_session_or_the_gm_gives_more(new_table):
    table = new_table(small_deck(8))
    ada = table.add_player("Ada")
    first, second, third, fourth = held(ada, "Ada")
    ada.do(PLAY, card=first)
    assert "holds no card" in ada.refused(PLAY, card=first)
    ada.do(PLAY, card=second)
    table.restart()
    table.set_rules([])
    table.set_rules(small_deck(8))
    assert held(ada, "Ada") == [third, fourth]
    assert ada.refused(PLAY, card=third) == "Ada has no Drama plays left this session."
    assert "actions" not in ada.combatant("Ada")["widgets"][HAND]
    table.do("drama-cards.allow", who="Ada")
    ada.do(PLAY, card=third)
    table.do("new-session")
    assert (len(held(ada, "Ada")), ada.widget(PLAYS, "Ada")) == (4, 2)


def test_switched_on_in_mid_game_it_deals(new_table):
    table = new_table()
    table.add_player("Ada", level=5)
    table.do("start")
    table.set_rules(["drama-cards"])
    assert len(held(table, "Ada")) == 6


def test_every_card_is_equally_likely_in_every_seat(new_table):
    table, seen = new_table(small_deck(9)), Counter()
    table.add("Hero", side="party", number=2, level=1)
    for _ in range(225):
        table.do("new-session")
        seen.update((name, card) for name in ("Hero 1", "Hero 2") for card in held(table, name))
    # 100 is expected of each, with a standard deviation of 7.5.
    assert len(seen) == 18
    assert 74 < min(seen.values()) <= max(seen.values()) < 126


@pytest.mark.parametrize("together", [True, False])
def test_a_small_deck_is_dealt_evenly_and_the_gm_is_told(new_table, together):
    table = new_table(small_deck(10))
    for name in "ABC":
        table.add_player(name, level=9)
    if together:
        table.do("new-session")
    hands = [held(table, name) for name in "ABC"]
    assert sorted(map(len, hands)) == [3, 3, 4]
    assert len({card for hand in hands for card in hand}) == 10
    assert "too few for full hands" in table.log[-1]
    assert not any("too few" in line for line in table.watcher().log)


def test_once_play_has_begun_a_newcomer_takes_no_card_from_a_hand(new_table):
    table = new_table(small_deck(4))
    ada = table.add_player("Ada")
    played, *kept = held(ada, "Ada")
    ada.do(PLAY, card=played)
    table.add_player("Ben")
    assert (held(table, "Ada"), held(table, "Ben")) == (kept, [played])


def test_a_given_card_shows_at_once_with_its_timing_and_the_plays_left(new_table):
    table = new_table({"drama-cards": {"levels": [{"level": 1, "hand": 0, "plays": 2}]}})
    ada = table.add_player("Ada")
    assert "cannot use" in ada.refused(GIVE)
    table.do(GIVE, who="Ada", card="Long Legs")
    assert [card["when"] for card in ada.widget(HAND, "Ada")] == ["On your turn"]
    assert ada.widget(PLAYS, "Ada") == 2
    assert "Ada holds Long Legs" in table.refused(GIVE, who="Ada", card="long-legs")
    assert "did you mean `Long Legs`" in table.refused(GIVE, who="Ada", card="Long Leg")


def test_with_the_pile_empty_discards_return_and_hands_stay(new_table):
    table = new_table(small_deck(8))
    table.add("Hero", side="party", number=2)
    assert "all in hands" in table.refused(GIVE, who="Hero 1")
    ones, (taken, *twos) = held(table, "Hero 1"), held(table, "Hero 2")
    table.do(TAKE, who="Hero 2", card=taken)
    table.do(GIVE, who="Hero 1")
    assert (held(table, "Hero 1"), held(table, "Hero 2")) == ([*ones, taken], twos)
    assert table.widget(PLAYS, "Hero 2") == 2
    assert "shuffled back" in table.log[-2]


def test_a_leavers_cards_return_to_the_pile(new_table):
    table = new_table(small_deck(4))
    table.add_player("Ada")
    table.do("remove", who="Ada")
    table.add_player("Ben")
    assert len(held(table, "Ben")) == 4


def test_a_change_of_deck_replaces_only_missing_cards_and_refills_nothing(new_table):
    table = new_table(deck_of({"title": title} for title in "ABCD"))
    ada = table.add_player("Ada")
    ada.do(PLAY, card="a")
    table.set_rules(deck_of({"title": title} for title in "ABXYZ"))
    first, *new = held(ada, "Ada")
    assert (first, len(new), ada.widget(PLAYS, "Ada")) == ("b", 2, 1)
    assert set(new) < {"x", "y", "z"}


@pytest.mark.parametrize(
    ("timing", "allowed"),
    [
        ("any", {"idle", "announced", "acting", "own"}),
        ("own-turn", {"own"}),
        ("other-turn", {"announced", "acting"}),
        ("announcement", {"announced"}),
        ("in-fight", {"announced", "acting", "own"}),
        ("out-of-fight", {"idle"}),
    ],
)
def test_timing_that_the_table_can_know_is_enforced(new_table, timing, allowed):
    table = new_table(deck_of([{"title": "X", "timing": timing}], "interrupts"))
    table.add("Orc")
    ada = table.add_player("Ada")
    moments = {"idle": [], "announced": ["start"], "acting": ["begin"], "own": ["next", "begin"]}
    for moment, commands in moments.items():
        for command in commands:
            table.do(command)
        if moment in allowed:
            ada.do(PLAY, card="x")
        else:
            assert ada.refused(PLAY, card="x").startswith("X can be played only ")
            table.do(PLAY, who="Ada", card="x")
        assert ("by the GM's leave" in table.log[-1]) == (moment not in allowed)
        table.do("undo")


def test_with_no_rule_that_pauses_an_announcement_card_can_still_be_played(new_table):
    table = new_table(deck_of([{"title": "X", "timing": "announcement"}]))
    table.add("Orc")
    ada = table.add_player("Ada")
    table.do("start")
    ada.do(PLAY, card="x")
    assert held(ada, "Ada") == []


def test_timing_does_not_betray_a_hidden_announcement(new_table):
    table = new_table(deck_of([{"title": "X", "timing": "announcement"}], "interrupts"))
    table.add("Ghost", hidden=True)
    ada = table.add_player("Ada")
    table.do("start")
    while_announced = ada.refused(PLAY, card="x")
    table.do("begin")
    assert ada.refused(PLAY, card="x") == while_announced


def test_playing_a_card_begins_ones_own_announced_turn(new_table):
    table = new_table(deck_of([{"title": "X", "when": "On your turn"}], "interrupts"))
    ada = table.add_player("Ada")
    assert "only on your turn" in ada.refused(PLAY, card="x")
    table.do("start")
    ada.do(PLAY, card="x")
    assert table.view["phase"] == "acting"


@pytest.mark.parametrize(("pair_uses", "left"), [(2, 0), (1, 1), (0, 2)])
def test_two_cards_buy_advantage(new_table, pair_uses, left):
    table = new_table({"drama-cards": {"pair_uses": pair_uses}})
    ada = table.add_player("Ada")
    cards = held(ada, "Ada")
    ada.do(PAIR, cards=cards[:2], effect="advantage")
    assert (held(ada, "Ada"), ada.widget(PLAYS, "Ada")) == (cards[2:], left)
    assert table.watcher().log[-1].endswith("for advantage")


def test_a_pair_needs_two_cards_and_two_plays(new_table):
    ada = new_table(small_deck(4)).add_player("Ada")
    for cards in (["c0"], ["c0", "C0"]):
        assert "two different" in ada.refused(PAIR, cards=cards, effect="advantage")
    ada.do(PLAY, card="c0")
    assert "only 1 left" in ada.refused(PAIR, cards=["c1", "c2"], effect="advantage")


def test_with_dice_a_pair_changes_the_targets_next_d20_and_no_other_roll(new_table):
    table = new_table(small_deck(4, "dice"))
    ada = table.add_player("Ada")
    table.add("Orc")
    ada.do(PAIR, cards=["c0", "c1"], effect="disadvantage", target="Orc")
    assert ada.widget("dice.next", "Orc") == "Next d20: disadvantage"
    rolls = [("Ada", "d20"), ("Orc", "d8"), ("Orc", "d20+4"), ("Orc", "d20")]
    formulas = [table.do("dice.roll", who=who, dice=dice)["formula"] for who, dice in rolls]
    assert formulas == ["1d20", "1d8", "2d20kl1 + 4", "1d20"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", 'Title,Text,When\nLucky,"Reroll, once.",After a roll\n'),
        ("deck.yaml", "- {title: Lucky, text: 'Reroll, once.', when: After a roll}\n"),
    ],
)
def test_a_gms_own_deck_loads_from_a_file(new_table, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    (tmp_path / "rules.yaml").write_text(f"rules:\n  drama-cards: {{deck: {name}}}\n")
    ada = new_table(tmp_path / "rules.yaml").add_player("Ada")
    card = {"id": "lucky", "title": "Lucky", "text": "Reroll, once.", "when": "After a roll"}
    assert ada.widget(HAND, "Ada") == [card]


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (deck_of([{"title": "X"}, {"title": "x"}]), "Two Drama cards are `x`"),
        ({"drama-cards": {"tiers": []}}, "has no cards"),
        ({"drama-cards": {"deck": []}}, "has no cards"),
        ({"drama-cards": {"deck": ""}}, "no shipped deck"),
        ({"drama-cards": {"deck": False}}, "drama-cards.deck"),
        (deck_of([{"title": "X", "timing": "own-trun"}]), "did you mean `own-turn`"),
        (deck_of([{"title": "X", "effect": "heel 3"}]), "did you mean `heal`"),
        (deck_of([{"title": "X", "effect": "heal lots"}]), "like this: `heal 2d4"),
        (deck_of([{"title": "X", "effect": "them: advantage"}]), "Before a colon"),
        ({"drama-cards": {"tiers": ["edges"]}}, "did you mean `edge`"),
    ],
)
def test_a_faulty_deck_is_refused_when_the_ruleset_loads(new_table, rules, complaint):
    with pytest.raises(LoadError, match=complaint):
        new_table(rules)


def test_tiers_choose_part_of_the_deck(new_table):
    table = new_table({"drama-cards": {"tiers": ["Edge", "stunt"]}})
    table.add("Orc")
    table.do(GIVE, who="Orc", card="long-legs")
    assert "no card" in table.refused(GIVE, who="Orc", card="time-stands-still")


def test_another_rule_hears_of_a_played_card_and_can_refuse_it(new_table):
    class Censor(Rule[None]):
        needs = ("drama-cards",)

        @hook
        def drama_card_played(self, who, card):
            raise Refused(f"Not {card.title}, {who}.")

    table = new_table(small_deck(4, "censor"), plugins={"censor": Censor})
    assert table.add_player("Ada").refused(PLAY, card="c1") == "Not C1, Ada."


def test_a_play_test_says_whether_the_deck_is_big_enough(new_table):
    table = new_table(small_deck(5))
    table.add_player("Ada", level=9)
    (finding,) = findings_of(table, "drama-cards")
    assert [figure.value for figure in finding.figures] == [7, 3]
    assert finding.text.startswith("Full hands need 7 cards, and the deck has 5.")
