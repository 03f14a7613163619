"""The rules together: what works with any turn order is tried under every one."""

from collections import Counter
from dataclasses import dataclass, field

import pytest

from support.timed import advance_to, counts, roll_call, timeline
from tablerules import Rule, Text, hook
from tablerules.loading.problems import LoadError

CARDS = ["card-initiative", "jokers", "reshuffle"]
SEVEN = [*CARDS, "segmented-time", "interrupts", "drama-cards", "max-die-crits"]
ORDERS = {
    "as-added": [],
    "cards": ["card-initiative"],
    "cards-jokers-reshuffle": CARDS,
    "rolled": ["rolled-initiative"],
    "deck": ["initiative-deck"],
    "speed-chart": ["speed-chart"],
    "segmented-dice": ["rolled-initiative", "segmented-time"],
    "segmented-cards": [*CARDS, "segmented-time"],
    "popcorn": ["popcorn"],
    "sides": ["side-initiative"],
    "token-bag": ["token-bag"],
}
# These deal no turn to some, in some rounds.
BY_LUCK = {"token-bag"}
NAMES = ["Ada", "Bo", "Orc", "Rat"]


@dataclass
class Ticks:
    started: list[str] = field(default_factory=list)


class Ticker(Rule[Ticks]):
    """Lists the turns that have started, as an effect would count them."""

    @hook
    def turn_started(self, who):
        self.state.started.append(f"{self.turns.round} {who.name}")

    @hook
    def widgets(self):
        yield Text("started", "Turns", "", self.state.started)


@pytest.fixture(params=ORDERS)
def order(request):
    return request.param


@pytest.fixture
def seat_four(new_table, order):
    """Make a table of four, each on a side of their own, under the order and some more rules."""

    def make(*rules, **options):
        on = dict.fromkeys([*ORDERS[order], "character-sheet", "ticker", *rules], True)
        if order == "token-bag":
            on["token-bag"] = {"enemy_tokens": "own"}
        table = new_table(on | options, plugins={"ticker": Ticker})
        for n, name in enumerate(NAMES):
            stats = {"spd": 1, "dex": 10 + n, "attacks": 1 + n % 2, "interrupts": 2, "level": 3}
            who = table.add(name, side=f"side-{n}", pc=n < 2, **stats)
            if order == "token-bag":
                table.stack(f"{who}:0")  # Or the first token drawn might end the round.
        return table

    return make


def answer_all(table):
    """Take the first choice until someone has the turn, and return the view."""
    while (view := table.view)["turn"] is None and view["prompts"]:
        table.answer(table.choices[0])
    return view


def start(table):
    table.do("start")
    return answer_all(table)


def step(table):
    table.do("next")
    return answer_all(table)


def finish_round(table):
    """Play to the end of the round, and return whose slots there were."""
    view, played = answer_all(table), []
    this_round = view["round"]
    while view["round"] == this_round:
        played.append(view["turn"]["name"])
        view = step(table)
    return played


def ticks(table, in_round):
    started = table.widget("ticker.started")
    return Counter(tick[2:] for tick in started if tick.startswith(f"{in_round} "))


def assert_one_turn_each(table, order, names=NAMES, in_round=1):
    if order in BY_LUCK:
        assert set(ticks(table, in_round)) <= set(names)
    else:
        assert ticks(table, in_round) == Counter(names)


def someone_else(table):
    return next(name for name in NAMES if name != table.turn)


def game_of(table):
    """Return the view without what an undo does not take back."""
    return {k: v for k, v in table.view.items() if k in ("turn", "order", "combatants", "widgets")}


@pytest.mark.parametrize("turn", ["moved", "extra"])
def test_an_interrupter_acts_first_and_the_interrupted_is_announced_again(seat_four, order, turn):
    table = seat_four(interrupts={"turn": turn})
    interrupted, quick = start(table)["turn"]["name"], someone_else(table)
    table.do("interrupts.play", who=quick)
    assert (table.turn, table.view["phase"]) == (quick, "announced")
    table.do("next")
    assert (table.turn, table.view["phase"]) == (interrupted, "announced")
    finish_round(table)
    assert_one_turn_each(table, order)


def test_someone_who_waited_acts_before_another_and_effects_tick_once(seat_four, order):
    table = seat_four("hold")
    holder = start(table)["turn"]["name"]
    table.do("hold.wait", who=holder)
    following = answer_all(table)["turn"]["name"]
    table.do("hold.act", who=holder)
    assert table.turn == holder
    assert step(table)["turn"]["name"] == following
    finish_round(table)
    assert_one_turn_each(table, order)
    finish_round(table)
    if order not in BY_LUCK:
        assert ticks(table, 2) == Counter(NAMES)


def test_a_held_action_can_be_interrupted(seat_four, order):
    table = seat_four("hold", "interrupts")
    holder = start(table)["turn"]["name"]
    table.do("hold.wait", who=holder)
    following = answer_all(table)["turn"]["name"]
    quick = next(name for name in NAMES if name not in (holder, following))
    table.do("hold.act", who=holder)
    table.do("interrupts.play", who=quick)
    assert finish_round(table)[:3] == [quick, holder, following]
    assert_one_turn_each(table, order)


@pytest.mark.parametrize(("style", "first"), [("surprise-round", 0), ("skip-first-turn", 1)])
def test_the_surprised_miss_the_opening_and_cannot_interrupt_it(seat_four, order, style, first):
    table = seat_four("interrupts", surprise={"style": style})
    table.do("edit", who="Rat", stats={"surprised": True})
    assert start(table)["round"] == first
    table.refused("interrupts.play", who="Rat")
    finish_round(table)
    assert_one_turn_each(table, order, NAMES[:3], first)
    finish_round(table)
    assert_one_turn_each(table, order, NAMES, first + 1)


def test_a_turn_that_two_people_end_advances_once(seat_four):
    table = seat_four()
    at = start(table)["turn"]["at"]
    table.do("next", at=at)
    assert table.refused("next", at=at) == "The table has moved on."


def test_a_wolf_who_joins_in_mid_turn_disturbs_nothing(seat_four):
    table = seat_four()
    start(table)
    turn, started = step(table)["turn"], table.widget("ticker.started")
    table.add("Wolf", side="wild", spd=1, dex=30, attacks=2)
    assert (table.view["turn"], table.widget("ticker.started")) == (turn, started)
    assert table.log[-1].startswith("Wolf will act")


def test_six_goblins_in_two_groups_take_two_places(seat_four, order):
    table = seat_four("hit-points")
    for group in ("Reds", "Blues"):
        table.add("Goblin", number=3, group=group, side=group, spd=1, hp=7)
    start(table)
    played = finish_round(table)
    goblins = [f"Goblin {n}" for n in range(1, 7)]
    assert not set(goblins) & set(played)
    assert order in BY_LUCK or (played.count("Reds"), played.count("Blues")) == (1, 1)
    assert_one_turn_each(table, order, NAMES + goblins)


def test_undo_restores_each_slot_and_a_round_crossed_again_ticks_once(seat_four, order):
    table = seat_four()
    view = start(table)
    while view["round"] == 1:
        before = game_of(table)
        table.do("next")
        after = game_of(table)
        table.do("undo")
        assert game_of(table) == before
        table.do("next")
        assert game_of(table) == after
        view = answer_all(table)
    assert_one_turn_each(table, order)


def test_a_jump_starts_no_turn_on_the_way(seat_four, order):
    table = seat_four()
    first, chosen = start(table)["turn"]["name"], someone_else(table)
    table.do("jump", who=chosen)
    assert ticks(table, 1) == Counter([first, chosen])
    finish_round(table)
    assert_one_turn_each(table, order)


def test_an_ambusher_appears_when_it_acts_and_an_invisible_foe_never(seat_four):
    table = seat_four()
    table.add("Goblin", side="raiders", hidden=True, reveal=True, spd=1)
    table.add("Stalker", side="unseen", hidden=True, spd=1)
    watcher, view = table.watcher(), start(table)
    while view["turn"]["name"] != "Goblin":
        assert view["round"] < 20
        assert "Goblin" not in str(watcher.view)
        view = step(table)
    assert watcher.turn == "Goblin"
    finish_round(table)
    assert "Stalker" not in str([watcher.view, watcher.log])


def test_a_lair_acts_once_a_round_and_has_no_hit_points_or_hand(seat_four):
    table = seat_four("hit-points", "drama-cards")
    table.add("Lair", event=True)
    start(table)
    assert [finish_round(table).count("Lair") for _ in range(2)] == [1, 1]
    widgets = table.combatant("Lair")["widgets"]
    assert not [key for key in widgets if key.startswith(("hit-points", "drama-cards"))]


def test_a_restart_during_an_interrupt_resumes_and_refills_nothing(seat_four):
    table = seat_four("interrupts", "drama-cards")
    start(table)
    quick = someone_else(table)
    table.do("interrupts.play", who=quick)
    before = game_of(table)
    table.restart()
    assert game_of(table) == before
    assert table.widget("interrupts.left", on=quick) == 1


@pytest.fixture
def on_cards(new_table):
    def make(rules):
        table = new_table(rules)
        table.add("Ada", side="party", attacks=3, speed=30, level=5, interrupts=2)
        table.add("Bo", side="party", attacks=1, speed=30, level=5)
        table.add("Orc", attacks=2)
        return table

    return make


def test_a_round_on_cards_is_as_long_as_the_best_card_once_the_joker_is_placed(on_cards):
    table = on_cards([*CARDS, "segmented-time"])
    table.stack("joker-red", "6H", "9C")
    table.do("start")
    table.player("Ada").answer("First")
    assert table.widget("segmented-time.length") == 9
    assert timeline(table) == ["Ada 9", "Orc 9", "Ada 6", "Bo 6", "Orc 4", "Ada 3"]


def test_a_spell_carried_into_a_new_deal_keeps_its_share_and_the_casters_turn_waits(on_cards):
    table = on_cards([*CARDS, "segmented-time"])
    table.stack("QS", "5H", "10C")
    table.do("start")
    advance_to(table, "Bo")
    table.do("segmented-time.cast", who="Bo", spell="Web", time="round")
    table.stack("2S", "6H", "4C")
    table.play_round()
    assert timeline(table) == ["Orc 4", "Bo 3 spell", "Bo 2", "Ada 2", "Orc 1"]
    assert table.log.count("The cards are gathered and shuffled") == 1


def test_an_interrupt_brings_one_attack_forward_and_the_others_keep_their_counts(on_cards):
    table = on_cards(["rolled-initiative", "segmented-time", "interrupts"])
    roll_call(table, Orc=18, Ada=15, Bo=4)
    table.do("interrupts.play", who="Ada")
    assert timeline(table) == ["Ada 15", "Orc 18", "Orc 9", "Ada 9", "Bo 4", "Ada 3"]


def test_all_seven_headline_rules_play_a_fight_together(on_cards):
    table = on_cards(SEVEN)
    ada, bo = table.player("Ada"), table.player("Bo")
    table.stack("9H", "joker-red", "QS")
    table.do("start")
    bo.answer("before Ada")
    assert (table.turn, table.view["phase"]) == ("Orc", "announced")

    ada.do("interrupts.play")
    ada.do("segmented-time.move", distance=10)
    assert counts(table, "Ada", "attack") == [7, 5, 1]
    ada.do("next")
    assert table.turn == "Orc"
    table.do("next")
    bo.do("segmented-time.cast", spell="Web", time="round")

    advance_to(table, "Ada", 7)
    cards = [card["id"] for card in ada.widget("drama-cards.hand", on="Ada")[:2]]
    ada.do("drama-cards.pair", cards=cards, effect="advantage")
    table.stack_dice(4, 20, 5)
    assert ada.do("dice.roll", dice="1d20")["total"] == 20
    assert ada.do("dice.damage", weapon="1d8+3", critical=True)["total"] == 16

    table.stack("QD", "2C", "3H")
    table.play_round()
    assert timeline(bo)[:2] == ["Ada 12", "Bo 10 spell"]
    assert ada.widget("interrupts.left", on="Ada") == 1


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (["segmented-time"], "`segmented-time` needs `card-initiative` or `rolled-initiative`"),
        (["segmented-time", "initiative-deck"], "`segmented-time` needs"),
        (["segmented-time", "speed-chart"], "`segmented-time` needs"),
        (
            {"segmented-time": True, "card-initiative": {"first": "lowest"}},
            "counts each round down",
        ),
        (["rolled-initiative", "jokers"], "each make the turn order"),
        (["speed-chart", "initiative-deck"], "each make the turn order"),
    ],
)
def test_what_cannot_compose_is_refused_when_the_ruleset_loads(new_table, rules, sentence):
    with pytest.raises(LoadError, match=sentence):
        new_table(rules)


@pytest.mark.parametrize("ruleset", ["plain-d20", "segmented-d20", "hero", "hero-even"])
def test_a_shipped_ruleset_plays_a_round(new_table, ruleset):
    table = new_table(ruleset)
    for name in NAMES:
        table.add(name, spd=2, dex=12)
    table.do("start")
    assert set(table.play_round()) >= set(NAMES)
