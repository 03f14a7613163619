"""What a play-test does with any rule, and how honest its margins are."""

from dataclasses import dataclass
from random import Random

import pytest

from support.odds import agrees, figures, foe, hero, play
from tablerules import Choice, Figure, Finding, Prompt, Refused, Rule, Slot, hook
from tablerules.api.errors import CommandError
from tablerules.odds.margins import ratio

PAIR = hero("Ada"), foe("Orc")


@dataclass
class Toss:
    heads: bool | None = None


class CoinForTheFight(Rule[Toss]):
    @hook
    def fight_started(self):
        self.state.heads = self.chance.number(0, 1) == 1

    @hook
    def tally_round(self, tally):
        tally["heads"] += self.state.heads

    @hook
    def findings(self, rounds, tally):
        ada = self.table.combatants[0]
        yield Finding("Heads", "", [Figure(f"{ada}", tally["heads"] / rounds, rounds)], "share")
        yield Finding("Tosses", "", [Figure("counted", tally["heads"] / rounds)])


def asking(policy):
    class Asking(Rule[Toss]):
        @hook
        def prompts(self):
            if self.state.heads is None:
                choices = [Choice(1, "Heads", self.heads), Choice(2, "Tails", self.tails)]
                yield Prompt("call", "Call it.", choices, in_play_test=policy)

        def heads(self):
            self.state.heads = True

        def tails(self):
            self.state.heads = False

        tally_round, findings = CoinForTheFight.tally_round, CoinForTheFight.findings

    return Asking


def under(rule, **options):
    return play(["mine"], *PAIR, plugins={"mine": rule}, **options)


def test_one_seed_gives_one_report_and_another_seed_another():
    first, again, other = (play("pathfinder-cards", *PAIR, fights=60, seed=n) for n in (7, 7, 8))
    assert first == again
    assert first.combatants != other.combatants


def test_rounds_that_repeat_one_toss_do_not_narrow_its_margin():
    report = under(CoinForTheFight, fights=200, rounds=25)
    # 200 tosses give ±7%. Taking the 5,000 rounds as independent would give ±1.4%.
    assert 0.045 < figures(report, "Heads")["Ada"].margin < 0.1
    assert 0.045 < figures(report, "Tosses")["counted"].margin < 0.1


def test_the_margin_holds_the_truth_about_nineteen_times_in_twenty():
    coin = Random(1)
    heads = ([coin.getrandbits(50).bit_count() for _ in range(20)] for _ in range(2000))
    found = [ratio(batches, [50] * 20) for batches in heads]
    held = sum(abs(value - 0.5) <= margin for value, margin in found)
    assert held / 2000 == pytest.approx(0.95, abs=0.015)


def test_what_never_happened_is_not_called_impossible():
    assert ratio([0] * 20, [5] * 20, share=True) == (0, pytest.approx(0.037, abs=0.001))


def test_a_single_fight_gives_a_mean_no_margin_and_a_single_round_no_wait():
    ada = play([], *PAIR, fights=1).combatants[0]
    assert (ada.mean_place, ada.longest_wait.value, ada.worst_wait) == ((1, None), None, None)


def test_a_question_gets_its_first_choice_unless_it_asks_for_a_random_one():
    first, random = under(asking("first")), under(asking("random"), fights=1000)
    assert figures(first, "Heads")["Ada"].value == 1
    assert "the first choice, such as “Heads” to “Call it.”" in first.assumed[-1]
    assert agrees(figures(random, "Heads")["Ada"], 0.5)
    assert "at random" in random.assumed[-1]


def test_a_finding_without_figures_says_what_was_left_out():
    class Modest(Rule[None]):
        @hook
        def findings(self):
            return [Finding("Bribes", "Nobody offers one.")]

    report = under(Modest, fights=1)
    assert (report.findings, report.left_out[-1]) == ([], "Bribes: Nobody offers one.")


def test_a_rule_that_gives_nobody_a_turn_still_gets_a_report():
    class Stillness(Rule[None]):
        @hook
        def plan_round(self):
            return []

    ada = under(Stillness, rounds=2, fights=20).combatants[0]
    assert (ada.first.value, ada.mean_place.value, ada.slots_per_round.value) == (0, None, 0)


@pytest.mark.parametrize("name", ["combatant_added", "round_started", "tally_round", "findings"])
def test_a_rule_that_fails_is_named(name):
    def fail(self):
        raise KeyError("oops")

    with pytest.raises(CommandError, match=r"The rule `mine` failed in fail, line \d+: KeyError"):
        under(type("Broken", (Rule,), {name: hook(fail)}))


def test_a_refusal_names_its_combatant():
    class Fussy(Rule[None]):
        @hook
        def turn_started(self, who):
            raise Refused(f"{who} has no hat.")

    with pytest.raises(CommandError, match=r"^Ada has no hat\.$"):
        under(Fussy)


def test_a_round_that_never_ends_is_stopped():
    class Nagging(Rule[None]):
        @hook
        def prompts(self):
            yield Prompt("again", "Again?", [Choice(1, "Yes", lambda: None)])

    with pytest.raises(CommandError, match="never ended"):
        under(Nagging)


def test_a_slot_for_the_whole_table_is_nobodys_turn():
    class Weather(Rule[None]):
        @hook
        def shape_round(self, slots):
            slots.insert(0, Slot([], "Rain"))

    ada = under(Weather, fights=20, rounds=2).combatants[0]
    assert (ada.first.value, ada.mean_place.value, ada.worst_wait) == (1, 1, 1)


def test_the_defeated_stay_out_and_the_hidden_are_named():
    report = play([], hero("Ada"), foe("Corpse", defeated=True), foe("Spy", hidden=True), fights=1)
    assert [who.name for who in report.combatants] == ["Ada", "Spy"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [(foe("Corpse", defeated=True), "nobody"), (foe("Rat", number=301), "at most 300")],
)
def test_nobody_and_a_horde_are_refused(entry, message):
    with pytest.raises(CommandError, match=message):
        play([], entry)


def test_a_comparison_opens_with_its_biggest_difference():
    cards = ["card-initiative"]
    report = play([*cards, "reshuffle"], *PAIR, rounds=4, against=cards, fights=200)
    assert " acting twice before " in report.differences[0]
    assert report.differences[0].endswith("% under Ours, and 0.0% under Theirs.")
    assert not any("acting first" in sentence for sentence in report.differences)


def test_luck_alone_makes_no_difference():
    crowd = hero("Ada", number=4), foe("Orc", number=4)
    dealt = ["card-initiative", "reshuffle"]
    report = play(["initiative-deck"], *crowd, rounds=2, against=dealt, fights=200)
    assert report.differences == [
        "In who acts when, no difference stands out from the margin of error."
    ]
