"""Carrying out a card's effects, through whichever rules are on."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from tablerules import Audience, Chance, Combatant, Refused, Slot, Table
from tablerules_plugins.conditions import Conditions
from tablerules_plugins.dice import Dice, parse
from tablerules_plugins.drama_cards.dealer import Dealer, level_of
from tablerules_plugins.drama_cards.effects import CONDITION, Step, read_effect
from tablerules_plugins.hit_points import HitPoints
from tablerules_plugins.interrupts import Interrupts, require_able, slot_to_take_early
from tablerules_plugins.surprise import Surprise


@runtime_checkable
class Redraws(Protocol):
    """Any turn order that can give someone a new place."""

    def redraw(self, who: Combatant) -> object: ...


_RULE_FOR: dict[str, type] = {
    "redraw": Redraws,
    "alert": Surprise,
    "interrupts": Interrupts,
    **dict.fromkeys(["advantage", "disadvantage", "bonus", "penalty"], Dice),
    **dict.fromkeys(["heal", "temporary", "damage"], HitPoints),
    **dict.fromkeys(["condition", "cure"], Conditions),
}


def steps_in_play(table: Table, effect: str) -> list[Step]:
    """Return the steps whose rule is on. The players do the others by hand, from the text."""
    return [
        step
        for step in read_effect(effect)
        if step.effect not in _RULE_FOR or table.rule(_RULE_FOR[step.effect])
    ]


@dataclass
class Resolution:
    """One card taking effect. Each effect is the method of the same name."""

    table: Table
    dealer: Dealer
    chance: Chance
    title: str
    player: Combatant
    target: Combatant | None

    def carry_out(self, steps: list[Step]) -> None:
        for step in steps:
            apply: Callable[[Combatant, str], None] = getattr(self, step.effect.replace("-", "_"))
            for who in self._recipients(step.recipient):
                try:
                    apply(who, step.argument)
                except Refused as refusal:
                    # A player keeps a card that cannot work. The GM may play it regardless, and
                    # one member of a side does not spoil it for the others.
                    if step.recipient in ("self", "target") and not self.table.by_gm:
                        raise
                    self.table.log(f"{self.title}: {refusal}", to=Audience.GM)

    def act_now(self, who: Combatant, _: str) -> None:
        self.table.turns.cut_in(slot_to_take_early(self.table, who), only=who)
        self.table.log(f"{who} acts at once", kind="interrupted")

    def act_next(self, who: Combatant, _: str) -> None:
        self.table.turns.queue_next(slot_to_take_early(self.table, who), only=who)
        self.table.log(f"{who} will act next")

    def extra_turn(self, who: Combatant, _: str) -> None:
        require_able(self.table, who)
        self.table.turns.queue_next(Slot([who.id], self.title, starts_turn=False))
        self.table.log(f"{who} will take an extra turn next")

    def redraw(self, who: Combatant, _: str) -> None:
        self.table.need(Redraws).redraw(who)  # type: ignore[type-abstract]

    def alert(self, who: Combatant, _: str) -> None:
        self.table.update(who, stats={"surprised": None})

    def interrupts(self, who: Combatant, number: str) -> None:
        self.table.need(Interrupts).give(who, int(number))

    def draw(self, who: Combatant, number: str) -> None:
        for _ in range(int(number)):
            self.dealer.give(who)

    def plays(self, who: Combatant, number: str) -> None:
        self.dealer.allow(who, int(number))

    def advantage(self, who: Combatant, _: str) -> None:
        self.table.need(Dice).change_next_d20(who, "advantage")

    def disadvantage(self, who: Combatant, _: str) -> None:
        self.table.need(Dice).change_next_d20(who, "disadvantage")

    def bonus(self, who: Combatant, amount: str) -> None:
        self.table.need(Dice).change_next_d20(who, self._notation(amount))

    def penalty(self, who: Combatant, amount: str) -> None:
        self.table.need(Dice).change_next_d20(who, f"-({self._notation(amount)})")

    def heal(self, who: Combatant, amount: str) -> None:
        self.table.need(HitPoints).heal(who, self._roll(amount, who))

    def temporary(self, who: Combatant, amount: str) -> None:
        points = self.table.need(HitPoints)
        # Temporary points never add up, and nobody would swap theirs for fewer.
        had = points.state.temporary.get(who.id, 0)
        points.temporary(who, max(had, self._roll(amount, who)))

    def damage(self, who: Combatant, amount: str) -> None:
        self.table.need(HitPoints).damage(who, self._roll(amount, who))

    def condition(self, who: Combatant, written: str) -> None:
        parts = re.fullmatch(CONDITION, written)
        assert parts is not None
        rounds, until = int(parts["rounds"] or 0) or None, parts["until"]
        self.table.need(Conditions).add(
            who, parts["name"], rounds, until, self.player if until else None
        )

    def cure(self, who: Combatant, names: str) -> None:
        conditions = self.table.need(Conditions)
        for name in names.split(","):
            with suppress(Refused):
                conditions.remove(who, name.strip())

    def _recipients(self, recipient: str) -> list[Combatant]:
        if recipient in ("self", "target"):
            one = self.player if recipient == "self" else self.target
            return [] if one is None else [one]
        return [
            who
            for who in self.table.combatants
            if (who.side == self.player.side) == (recipient == "allies")
            and not (who.defeated or who.event or (who.hidden and who is not self.player))
        ]

    def _notation(self, amount: str) -> str:
        return amount.replace("level", str(level_of(self.player)))

    def _roll(self, amount: str, who: Combatant) -> int:
        expression = parse(self._notation(amount))
        rolled = expression.roll(self.chance)
        if expression.pools:
            self.table.log(f"{self.title}, for {who}: {rolled.text}", kind="rolled")
        return rolled.total
