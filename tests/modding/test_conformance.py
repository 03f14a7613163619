"""Every built-in rule passes the check, and for each part there is a rule that fails it."""

import random
from dataclasses import dataclass, field

import pytest

from tablerules import (
    Audience,
    Button,
    Cards,
    Choice,
    Counter,
    Prompt,
    Refused,
    Rule,
    Slot,
    Text,
    command,
    fields,
    hook,
    player_command,
)
from tablerules.loading.plugins import built_in_rules
from tablerules.loading.problems import LoadError
from tablerules.testing import NonConforming, check_rule

EVERYONE = {"audience": Audience.EVERYONE}


@dataclass
class State:
    number: int = 0
    omens: dict[str, str] = field(default_factory=dict)


class Alone(Rule[State]):
    """Accepts no turn order, which keeps these tests short."""

    @hook
    def plan_round(self):
        return [Slot(place.ids) for place in self.table.places()]


def faults_of(rule, **more):
    with pytest.raises(NonConforming, match="the rule `faulty` does not conform") as failure:
        check_rule("faulty", rule, **more)
    return failure.value.faults


@pytest.mark.parametrize("name", built_in_rules())
def test_a_built_in_rule_conforms(name):
    check_rule(name)


def test_state_kept_on_the_rule_is_lost_by_a_restart_and_missed_by_undo():
    class Forgetful(Alone):
        rounds = 0

        @hook
        def round_started(self):
            self.rounds += 1

        @hook
        def widgets(self):
            yield Counter("rounds", "Rounds", self.rounds)

    faults = faults_of(Forgetful)

    assert faults.keys() == {"saving", "undo"}
    assert "faulty.rounds" in faults["saving"]


def test_a_cache_that_outlives_undo_fails_undo_alone():
    class Caching(Alone):
        highest = 0

        @hook
        def round_started(self):
            self.state.number += 1

        @hook
        def widgets(self):
            self.highest = max(self.highest, self.state.number)
            yield Counter("rounds", "Rounds", self.highest)

    assert faults_of(Caching).keys() == {"undo"}


def test_the_global_generator_does_not_repeat_even_if_nobody_is_shown_it():
    class Unseeded(Alone):
        @command()
        def roll(self):
            self.state.number = random.getrandbits(60)

    assert faults_of(Unseeded).keys() == {"seed"}


class NamesInLog(Alone):
    @hook
    def turn_started(self, who):
        self.table.log(f"{who.name} is up")


class IdsInWidget(Alone):
    @hook
    def widgets(self):
        yield Text("all", "All", "", {who.id: 1 for who in self.table.combatants}, **EVERYONE)


class NamesInRefusal(Alone):
    @player_command(who=fields.Who())
    def sneak(self, who):
        if not self.table.by_gm:
            raise Refused(f"{self.table.combatants[-1].name} would see you.")


class NamesInResult(Alone):
    @player_command(who=fields.Who())
    def scout(self, who):
        return {"seen": [other.name for other in self.table.combatants]}


class NamesInPrompt(Alone):
    @hook
    def prompts(self):
        for who in self.table.combatants[:1]:
            choices = [Choice(n, c.name, list) for n, c in enumerate(self.table.combatants)]
            yield Prompt("foe", "Pick a foe", choices, who, blocks=False)


class CountsTheHidden(Alone):
    @hook
    def widgets(self):
        yield Counter("heads", "Heads", len(self.table.combatants), **EVERYONE)


class Omens(Alone):
    @hook
    def combatant_added(self, who):
        self.state.omens[who.id] = omen = f"Omen {self.chance.number(1000, 9999)}"
        self.tell(who, omen)

    def tell(self, who, omen):
        self.table.log(f"{who} draws {omen}", to=who)

    @hook
    def widgets(self):
        for who in self.table.combatants:
            if omen := self.state.omens.get(who.id):
                yield Cards("omen", "Omen", [omen], omen, on=who, audience=Audience.OWNER)


class LogsAPrivateCard(Omens):
    def tell(self, who, omen):
        self.table.log(f"{who} draws {omen}")


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (NamesInLog, "is up"),
        (IdsInWidget, "never who.name or who.id"),
        (NamesInRefusal, "would see you"),
        (NamesInResult, "`faulty.scout`"),
        (NamesInPrompt, "Telltale witch"),
        (CountsTheHidden, "someone hidden arrived"),
        (LogsAPrivateCard, "the private `faulty.omen`"),
    ],
)
def test_a_leak_fails_secrets(rule, said):
    faults = faults_of(rule)

    assert faults.keys() == {"secrets"}
    assert said in faults["secrets"]


def test_a_private_card_told_only_to_its_owner_conforms():
    check_rule("omens", Omens)


def test_a_rule_that_assumes_counts_fails_under_the_orders_that_have_none():
    class NeedsCounts(Rule[None]):
        @hook
        def slot_begun(self, slot):
            if any(later.face_down for later in self.turns.upcoming):
                self.table.log(f"Count {slot.count + 1}")

    fault = faults_of(NeedsCounts)["play"]

    assert "under `initiative-deck`" in fault
    assert "TypeError" in fault


def test_a_fault_behind_a_prompt_is_reached():
    class BadAnswer(Alone):
        @hook
        def prompts(self):
            if self.turns.in_fight:
                yield Prompt("go", "Go on?", [Choice(1, "Yes", lambda: 1 / 0)])

    assert "ZeroDivisionError" in faults_of(BadAnswer)["play"]


def test_a_fault_behind_one_value_of_an_argument_is_reached():
    class BadWord(Alone):
        @command(how=fields.OneOf("How.", ["gently", "hard"]), times=fields.Whole("Times."))
        def hit(self, how, times):
            self.state.number += {"gently": 1}[how] * times

    assert "KeyError: 'hard'" in faults_of(BadWord)["play"]


def test_a_rule_that_expects_to_have_met_everyone_fails_play():
    class Trusting(Omens):
        @hook
        def turn_started(self, who):
            self.state.number = len(self.state.omens[who.id])

    assert "KeyError" in faults_of(Trusting)["play"]


def test_a_rule_may_defeat_everyone_or_insist_on_a_command_each_turn():
    class Harsh(Alone):
        @command()
        def smite(self):
            self.state.number = 1
            for who in self.table.combatants if self.turns.round == 2 else ():
                self.table.update(who, defeated=True)

        @hook
        def slot_ended(self):
            if not self.state.number:
                raise Refused("Smite first.")
            self.state.number = 0

    check_rule("harsh", Harsh)


def test_a_round_that_never_ends_fails_play():
    class Stuck(Alone):
        @hook
        def prompts(self):
            yield Prompt("again", "Again?", [Choice(1, "Yes", list)])

    assert "round 1 never ends" in faults_of(Stuck)["play"]


def test_a_button_for_no_command_fails_play():
    class DeadButton(Alone):
        @hook
        def widgets(self):
            yield Button("go", "Go", "og")

    assert "`faulty.og`, which is not a command" in faults_of(DeadButton)["play"]


class Password(Alone):
    @command(word=fields.Text("The word."))
    def speak(self, word):
        if word != "friend":
            raise Refused("The door stays shut.")


def test_a_command_that_never_ran_is_not_passed_in_silence():
    assert "The door stays shut." in faults_of(Password)["commands"]


def test_examples_supply_what_cannot_be_guessed():
    check_rule("door", Password, examples={"speak": [{"word": "friend"}]})


def test_a_part_can_be_skipped_without_hiding_the_others():
    class Both(NamesInLog, Password):
        pass

    assert faults_of(Both, skip=["secrets"]).keys() == {"commands"}


def test_options_and_companions_are_used():
    class Picky(Alone):
        option_fields = {"divisor": fields.Whole("Divides.", default=1)}

        @hook
        def fight_started(self):
            self.table.log(f"{1 / self.options['divisor']}")

    assert "ZeroDivisionError" in faults_of(Picky, options={"divisor": 0})["play"]
    with pytest.raises(LoadError, match="each make the turn order"):
        check_rule("picky", Picky, beside=["card-initiative"])
