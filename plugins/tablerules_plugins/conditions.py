"""Conditions that run out by themselves.

Time is measured in turns that were really taken, never in places or counts, which is what keeps
it right when the order changes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import (
    Audience,
    Badge,
    Button,
    Combatant,
    Malformed,
    Refused,
    Rule,
    Widget,
    command,
    did_you_mean,
    fields,
    hook,
)

MOST_EACH = 30


@dataclass
class Condition:
    bearer: str
    name: str
    clock: str
    """The combatant whose turns time it."""
    rounds: int | None = None
    until: str | None = None
    due: int = 0
    """The round whose end stands in for the clock's turn, should that turn not come."""
    turn_round: int | None = None
    """When the clock's latest turn started. One that was under way already does not count."""
    in_turn: bool = False
    """Whether that turn is still going on, as it can be when its round is over."""
    counted: int | None = None
    """The last round that was taken off `rounds`."""


@dataclass
class State:
    conditions: list[Condition] = field(default_factory=list)


class Conditions(Rule[State]):
    """Conditions that last some rounds, until the start or end of someone's next turn, or until
    they are removed.
    """

    @command(
        who=fields.Who(),
        name=fields.Text("Such as Prone or Blessed.", longest=40),
        rounds=fields.Whole("How many rounds it lasts.", default=None, low=1),
        until=fields.OneOf(
            "Or: it lasts until the start or the end of a next turn.",
            ["start", "end"],
            default=None,
        ),
        of=fields.Who("Whose next turn; by default their own.", default=None),
    )
    def add(
        self,
        who: Combatant,
        name: str,
        rounds: int | None = None,
        until: str | None = None,
        of: Combatant | None = None,
    ) -> None:
        """Give someone a condition, or renew it. With no duration it stays until removed."""
        if rounds and until:
            raise Malformed("Give `rounds` or `until`, not both.")
        if of and not until:
            raise Malformed("With `of`, give `until`: the `start` or the `end` of that turn.")
        borne = self._borne_by(who)
        if earlier := borne.get(fields.slug(name)):
            self.state.conditions.remove(earlier)
        elif len(borne) >= MOST_EACH:
            raise Refused(f"{who} already has {MOST_EACH} conditions. Remove one first.")
        clock = of or who
        condition = Condition(who.id, name, clock.id, rounds, until)
        if self.turns.in_fight:
            condition.due = self.turns.round + (0 if until and self._is_to_act(clock) else 1)
        self.state.conditions.append(condition)
        self.table.log(f"{who}: {self._describe(condition)}", kind="condition-added")

    @command(who=fields.Who(), name=fields.Text("The condition.", longest=40))
    def remove(self, who: Combatant, name: str) -> None:
        """End a condition now."""
        borne = self._borne_by(who)
        if fields.slug(name) not in borne:
            hint = did_you_mean(name, [condition.name for condition in borne.values()])
            raise Refused(f"{who} has no condition `{name}`{hint}")
        self._end(borne[fields.slug(name)])

    @hook
    def turn_started(self, who: Combatant) -> None:
        for condition in self._timed_by(who):
            condition.turn_round, condition.in_turn = self.turns.round, True
            if condition.until == "start":
                self._end(condition)

    @hook
    def turn_ended(self, who: Combatant) -> None:
        for condition in self._timed_by(who):
            if not condition.in_turn or (started := condition.turn_round) is None:
                continue
            condition.in_turn = False
            if condition.until:
                self._end(condition)
            elif started < self.turns.round or not self._is_to_act(who):
                self._count_round(condition, started)

    @hook
    def round_ended(self) -> None:
        now = self.turns.round
        for condition in [each for each in self.state.conditions if not each.in_turn]:
            is_due = now >= condition.due
            if condition.rounds and (is_due or condition.turn_round == now):
                self._count_round(condition, now)
            elif condition.until and is_due:
                clock = self.table.get(condition.clock)
                if clock is None or clock.defeated:
                    self._end(condition)

    @hook
    def fight_ended(self) -> None:
        for condition in list(self.state.conditions):
            if condition.rounds or condition.until:
                self._end(condition)

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self._drop_the_absent()
        for condition in self._timed_by(who):
            if condition.in_turn:
                self._end(condition)

    @hook
    def rules_changed(self) -> None:
        self._drop_the_absent()
        for condition in self.state.conditions:
            # While the rule was off, its clock may have finished that turn and fallen.
            clock = self.table.get(condition.clock)
            condition.in_turn &= clock is not None and not clock.defeated

    @hook
    def widgets(self) -> Iterator[Widget]:
        for condition in self.state.conditions:
            who, name, key = (
                self.table[condition.bearer],
                condition.name,
                fields.slug(condition.name),
            )
            public, whole = self._describe(condition), self._describe(condition, for_gm=True)
            yield Badge(f"has-{key}", name, public, "warning", on=who, audience=Audience.EVERYONE)
            if whole != public:
                yield Badge(f"has-{key}", name, whole, "warning", on=who)
            yield Button(f"end-{key}", f"End {name}", "remove", {"name": name}, on=who)

    def _borne_by(self, who: Combatant) -> dict[str, Condition]:
        return {fields.slug(c.name): c for c in self.state.conditions if c.bearer == who.id}

    def _timed_by(self, who: Combatant) -> list[Condition]:
        return [c for c in self.state.conditions if c.clock == who.id and (c.rounds or c.until)]

    def _is_to_act(self, who: Combatant) -> bool:
        """Whether a turn of theirs has still to start in this round."""
        slots = [self.turns.current, *self.turns.upcoming]
        return any(s and s.starts_turn and not s.begun and who.id in s.actors for s in slots)

    def _count_round(self, condition: Condition, number: int) -> None:
        if condition.rounds and condition.counted != number:
            condition.rounds -= 1
            condition.counted = number
            if not condition.rounds:
                self._end(condition)

    def _end(self, condition: Condition) -> None:
        self.state.conditions.remove(condition)
        if bearer := self.table.get(condition.bearer):
            self.table.log(f"{bearer}: {condition.name} ends", kind="condition-ended")

    def _drop_the_absent(self) -> None:
        self.state.conditions = [c for c in self.state.conditions if self.table.get(c.bearer)]

    def _describe(self, condition: Condition, *, for_gm: bool = False) -> str:
        name, rounds, clock = condition.name, condition.rounds, self.table.get(condition.clock)
        if rounds:
            return f"{name}, {rounds} round{'s' * (rounds > 1)}"
        # To players, one that is timed by somebody out of sight looks like one with no end.
        in_sight = clock is not None and (not clock.hidden or clock.id == condition.bearer)
        if not condition.until or not (in_sight or for_gm):
            return name
        if clock is None or clock.defeated:
            return f"{name}, until the end of round {max(condition.due, self.turns.round, 1)}"
        return f"{name}, until the {condition.until} of {clock}'s turn"
