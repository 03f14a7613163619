"""Random play under every combination of the built-in rules, and what must always hold."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import ceil
from random import Random

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from support.playing import attempt, onward, random_stats, roster_command, rule_command
from tablerules import Rule, hook
from tablerules.api.errors import CommandError
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.problems import LoadError
from tablerules.testing import TestTable

OPTIONS = {
    "card-initiative": [{"deal": "one", "first": "lowest"}, {"ranks": [1, 2, 3]}],
    "hold": [{"lapses": False}],
    "interrupts": [{"turn": "extra"}],
    "jokers": [{"choose": "any-time"}],
    "reshuffle": [{"when": "after-joker"}],
    "segmented-time": [{"spread": False}],
    "speed-chart": [{"chart": "even"}],
    "surprise": [{"style": "skip-first-turn"}],
}
BUDGETS = ("interrupts.left", "drama-cards.plays_left")
MAY_REFILL = {"new-session", "edit", "interrupts.give", "drama-cards.play", "drama-cards.allow"}
NOT_ONE_TURN_EACH = {"speed-chart", "token-bag", "extra-cards"}
GAME = ("session", "round", "phase", "turn", "order", "combatants", "widgets", "prompts")


@dataclass
class Turns:
    owed: list[str] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)
    open: list[str] = field(default_factory=list)
    counting: bool = False


class Referee(Rule[Turns]):
    """Fails the command after which somebody has gained or lost a turn."""

    def is_excused(self, who):
        return who.defeated or "surprised" in who.stats or self.table.host_hooks.sits_out(who=who)

    @hook
    def round_started(self):
        self.state.counting = not NOT_ONE_TURN_EACH & set(self.table.game.running)
        self.state.taken = []
        self.state.owed = [who.id for who in self.table.combatants if not self.is_excused(who)]

    @hook
    def rules_changed(self):
        self.state.counting = False

    @hook
    def slot_announced(self, slot):
        # Someone on hold may be dealt no card, and one who takes a held turn has had it.
        if slot.extra or "card-edges" in self.table.game.running:
            self.state.owed = [who for who in self.state.owed if who not in slot.actors]

    @hook
    def slot_ended(self, slot):
        if slot.starts_turn and not slot.extra:
            assert not (self.state.counting and set(slot.actors) & set(self.state.taken))
            self.state.taken += slot.actors

    @hook
    def turn_started(self, who):
        assert who.id not in self.state.open
        self.state.open.append(who.id)

    @hook
    def turn_ended(self, who):
        self.state.open.remove(who.id)

    @hook
    def combatant_changed(self, who):
        if self.is_excused(who):
            self.state.owed = [other for other in self.state.owed if other != who.id]

    @hook
    def round_ended(self):
        here = {who.id for who in self.table.combatants}
        carried = self.table.host_hooks.carries_turn_over
        assert all(carried(who=self.table[who]) for who in here.intersection(self.state.open))
        if self.state.counting and not {"card-edges", "hold"} <= set(self.table.game.running):
            assert here.intersection(self.state.owed) <= set(self.state.taken)


@cache
def valid_combinations():
    """Every set of built-in rules with at most one turn order, in which each has what it needs."""
    rules = {
        name: kind
        for name, kind in installed_catalog().usable()
        if kind.__module__.startswith("tablerules_plugins") and name != "character-sheet"
    }
    orders = [name for name, kind in rules.items() if hasattr(kind, "plan_round")]
    others = [name for name in rules if name not in orders]
    found = []
    for order in [(), *zip(orders)]:
        for size in range(len(others) + 1):
            for chosen in combinations(others, size):
                names = (*order, *chosen)
                offered = {
                    "character-sheet",
                    *names,
                    *(p for n in names for p in rules[n].provides),
                }
                clash = {"max-die-crits", "crit-variants"} <= offered
                if not clash and all(offered.issuperset(rules[name].needs) for name in names):
                    found.append(names)
    return found


class Evening:
    """A table with two players, which checks itself after every command."""

    def __init__(self, names, random):
        self.table = TestTable(
            ["referee"], plugins={"referee": Referee}, seed=random.randrange(999)
        )
        self.seats = [self.table]
        self.seats += [self.table.add_player(n, **random_stats(random)) for n in ("Ada", "Bo")]
        self.table.add("Orc", **random_stats(random))
        self.switch_to(names, random)

    def close(self):
        self.table.close()

    def switch_to(self, names, random):
        varied = {name: random.choice([None, None, *OPTIONS.get(name, ())]) for name in names}
        try:
            self.table.set_rules(varied | {"referee": None})
        except LoadError:
            # Some options do not go together. The rules themselves must.
            self.table.set_rules([*names, "referee"])
        self.before, self.view = None, self.table.view

    def play(self, random):
        seat, chance = self.table, random.random()
        if chance < 0.45:
            command = onward(self.view, random)
        elif chance < 0.82:
            seat = random.choice([self.table, *self.seats])
            view = self.view if seat is self.table else seat.view
            command = rule_command(self.table, view, random)
        elif chance < 0.98:
            command = roster_command(self.view, random)
        else:
            command = random.choice(["end", "new-session"]), {}
        self.send(seat, *command)
        if random.random() < 0.03:
            self.undo_and_redo()

    def send(self, seat, name, args):
        live, before = self.table.live, self.view
        saved = live.head, live.snapshot
        if isinstance(attempt(seat, name, args), CommandError):
            assert (live.head, live.snapshot) == saved
            self.before = None
            return
        self.before, self.view = before, self.table.view
        self.check_cards()
        # A card that needs a target takes effect when its player names one.
        aimed = any(
            p["id"] == args.get("prompt") and "on whom" in p["text"] for p in before["prompts"]
        )
        self.check_budgets("drama-cards.play" if aimed else name, before)

    def undo_and_redo(self):
        if self.before is not None:
            for command, expected in (("undo", self.before), ("redo", self.view)):
                self.table.do(command)
                view = self.table.view
                assert [view[key] for key in GAME] == [expected[key] for key in GAME]
            self.view, self.before = view, None

    def reload(self):
        views = [seat.view for seat in self.seats]
        self.table.restart()
        assert [seat.view for seat in self.seats] == views

    def finish_the_round(self, random):
        """The table is never stuck: the GM can always bring the round to an end."""
        this_round = self.view["round"]
        for _ in range(500):
            living = any(not who["defeated"] for who in self.view["combatants"])
            if self.view["round"] != this_round or not living:
                return
            self.send(self.table, *onward(self.view, random))
        raise AssertionError(f"stuck in {self.view['phase']}")

    def check_cards(self):
        rules = self.table.live.views.book.rules
        if cards := rules.get("card-initiative"):
            state = cards.state
            out = Counter(state.discards) + Counter(c for h in state.hands.values() for c in h.kept)
            assert out <= Counter(list(cards.deck) * state.decks)
            assert all(len(set(hand.dealt)) == len(hand.dealt) for hand in state.hands.values())
        held = [
            card["id"]
            for hand in widget_values(self.view, "drama-cards.hand").values()
            for card in hand
        ]
        assert len(set(held)) == len(held)

    def check_budgets(self, command, before):
        for key in BUDGETS:
            was = widget_values(before, key)
            for who, left in widget_values(self.view, key).items():
                assert left >= 0
                assert command in MAY_REFILL or left <= was.get(who, left)


def widget_values(view, key):
    return {w["id"]: w["widgets"][key]["value"] for w in view["combatants"] if key in w["widgets"]}


SEEDS = st.integers(0, 2**32).map(Random)
RULES = st.deferred(lambda: st.sampled_from(valid_combinations()))


class RandomPlay(RuleBasedStateMachine):
    evening = None

    @initialize(names=RULES, random=SEEDS)
    def sit_down(self, names, random):
        self.evening = Evening(names, random)

    @rule(random=SEEDS, commands=st.integers(1, 40))
    def play(self, random, commands):
        for _ in range(commands):
            self.evening.play(random)

    @rule(names=RULES, random=SEEDS)
    def switch_rules(self, names, random):
        self.evening.switch_to(names, random)

    @rule(random=SEEDS)
    def finish_the_round(self, random):
        self.evening.finish_the_round(random)

    @rule()
    def reload(self):
        self.evening.reload()

    def teardown(self):
        if self.evening:
            self.evening.close()


def test_random_play_with_rules_switched_on_and_off(long):
    limits = settings(
        max_examples=1000 if long else 30,
        stateful_step_count=20,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1)(RandomPlay), settings=limits)


SHARES = 8


def play_evening(number):
    """Play four combinations in turn on one table. The number alone repeats an evening."""
    random, everything = Random(number), valid_combinations()
    four = shuffled_combinations()[4 * number : 4 * number + 4]
    with closing(Evening(four[0], random)) as evening:
        for names in four:
            evening.switch_to(names, random)
            for _ in range(1_000_000 // len(everything) + 1):
                evening.play(random)
        evening.reload()
        evening.finish_the_round(random)


@cache
def shuffled_combinations():
    return Random(1).sample(valid_combinations(), len(valid_combinations()))


@pytest.mark.parametrize("share", range(SHARES))
def test_every_combination_of_rules_plays(long, share):
    """In full, this is at least a million commands. The quick version takes a sample."""
    evenings = range(share, ceil(len(valid_combinations()) / 4), SHARES)
    for number in evenings if long else evenings[:3]:
        print("Evening", number)
        play_evening(number)
