"""Rolling at the table: checks, damage, and what is waiting to change someone's next d20."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from tablerules import (
    Audience,
    Badge,
    Button,
    Combatant,
    Figure,
    Finding,
    Refused,
    Rule,
    Widget,
    fields,
    hook,
    hookspec,
    player_command,
)
from tablerules_plugins.dice.expression import Expression, Pool, Scaled
from tablerules_plugins.dice.notation import Notation, parse

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
_SAMPLE_HITS = [("1d8+3", None), ("2d6+4", None), ("1d4+3", "2d6")]
_ROLLER = "Who is rolling."
_SECRET = "Show it only to the GM and to whoever is rolling."


@dataclass(frozen=True)
class Damage:
    """What a hit deals, before it is made critical."""

    weapon: Expression
    extra: Expression
    """Sneak Attack, a smite and the like."""

    @classmethod
    def read(cls, weapon: str, extra: str | None) -> "Damage":
        return cls(parse(weapon), parse(extra) if extra else Expression())

    def with_dice_twice(self) -> Expression:
        """Return the usual critical."""
        weapon, extra = self.weapon, self.extra
        return weapon.dice.repeated(2) + weapon.modifiers + extra.dice.repeated(2) + extra.modifiers


class DiceHooks:
    @hookspec(firstresult=True)
    def build_critical(self, damage: Damage) -> Expression | None:
        """Return what to roll for a critical hit, or None to roll every die twice."""


@dataclass
class State:
    next_d20: dict[str, list[str]] = field(default_factory=dict)
    """By combatant: `advantage`, `disadvantage`, or signed notation to add."""


class Dice(Rule[State]):
    """Rolls ordinary dice notation and damage, with the working in the log."""

    hookspecs = DiceHooks

    def change_next_d20(self, who: Combatant, change: str) -> None:
        """Give someone's next d20 roll `advantage` or `disadvantage`, or add notation to it."""
        waiting = self.state.next_d20.setdefault(who.id, [])
        if change not in (ADVANTAGE, DISADVANTAGE):
            added = parse(change)
            waiting.append(f"{'+' if added.terms[0].sign > 0 else ''}{added}".replace(" ", ""))
        elif change not in waiting:
            waiting.append(change)

    def critical(self, damage: Damage) -> Expression:
        """Return what a critical hit rolls at this table."""
        if any(isinstance(term, Scaled) for term in (damage.weapon + damage.extra).terms):
            raise Refused("For a critical, give dice and modifiers with no `*` or `/`.")
        return self.table.hooks(DiceHooks).build_critical(damage=damage) or damage.with_dice_twice()

    @player_command(
        dice=Notation("Such as `1d20+5`, `4d6kh3` or `d%`."),
        who=fields.Who(_ROLLER, default=None),
        secret=fields.Flag(_SECRET),
    )
    def roll(self, dice: str, who: Combatant | None = None, secret: bool = False) -> dict[str, Any]:
        """Roll dice."""
        expression, changes = parse(dice), ""
        if who is not None and who.id in self.state.next_d20 and _first_d20(expression):
            waiting = self.state.next_d20.pop(who.id)
            expression, changes = _changed(expression, waiting), f" with {', '.join(waiting)}"
        return self._roll(expression, changes, who, secret)

    @player_command(
        weapon=Notation("The weapon's dice and modifier, such as `1d8+3`."),
        extra=Notation("Other dice, such as Sneak Attack or a smite.", default=None),
        critical=fields.Flag("Whether the hit is critical."),
        who=fields.Who(_ROLLER, default=None),
        secret=fields.Flag(_SECRET),
    )
    def damage(
        self, weapon: str, extra: str | None, critical: bool, who: Combatant | None, secret: bool
    ) -> dict[str, Any]:
        """Roll damage, by the table's rule for criticals if it is one."""
        damage = Damage.read(weapon, extra)
        plain = damage.weapon + damage.extra
        if critical:
            return self._roll(self.critical(damage), f" a critical on {plain}", who, secret)
        return self._roll(plain, " damage", who, secret)

    @hook
    def session_started(self) -> None:
        self.state.next_d20.clear()

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self.state.next_d20.pop(who.id, None)

    @hook
    def widgets(self) -> Iterator[Widget]:
        everyone = Audience.EVERYONE
        yield Button("roll", "Roll", "roll", audience=everyone)
        yield Button("damage", "Roll damage", "damage", audience=everyone)
        for each, waiting in self.state.next_d20.items():
            if who := self.table.get(each):
                text = f"Next d20: {', '.join(waiting)}"
                yield Badge("next", "Next d20 roll", text, on=who, audience=everyone)

    @hook
    def findings(self) -> Iterator[Finding]:
        for weapon, extra in _SAMPLE_HITS:
            damage = Damage.read(weapon, extra)
            ours, usual = self.critical(damage), damage.with_dice_twice()
            if ours != usual:
                odds = {"This table": ours.odds(), "Every die twice": usual.odds()}
                figures = [
                    Figure(str(total), ways / die.denominator(), series=series)
                    for series, die in odds.items()
                    for total, ways in die.items()
                ]
                our_mean, usual_mean = (float(die.mean()) for die in odds.values())
                title = f"Critical damage for {weapon}" + (f" with {extra} extra" if extra else "")
                text = (
                    f"{ours} averages {our_mean:g}. "
                    f"Rolling every die twice, {usual}, averages {usual_mean:g}."
                )
                yield Finding(title, text, figures, "share", "distribution")

    def _roll(
        self, expression: Expression, what: str, who: Combatant | None, secret: bool
    ) -> dict[str, Any]:
        if who is not None:
            self.turns.begin_for(who)
        rolled = expression.roll(self.chance)
        readers = (who or Audience.GM) if secret else Audience.EVERYONE
        self.table.log(f"{who or 'The GM'} rolls{what}: {rolled.text}", kind="rolled", to=readers)
        return {"total": rolled.total, "formula": rolled.formula, "text": rolled.text}


def _first_d20(expression: Expression) -> Pool | None:
    return next((pool for pool in expression.pools if (pool.sides, pool.kept) == (20, 1)), None)


def _changed(expression: Expression, changes: list[str]) -> Expression:
    """Apply what was waiting. Advantage never stacks, and any disadvantage cancels it."""
    d20 = _first_d20(expression)
    assert d20 is not None
    edges = {ADVANTAGE, DISADVANTAGE}.intersection(changes)
    terms = list(expression.terms)
    if edges:
        if d20.count > 1:
            edges.add(ADVANTAGE if d20.keeps_highest else DISADVANTAGE)
        rolled = replace(d20, count=max(d20.count, 2), keep=1, keeps_highest=ADVANTAGE in edges)
        terms[terms.index(d20)] = rolled if len(edges) == 1 else Pool(1, 20, tag=d20.tag)
    added = (parse(change) for change in changes if change not in edges)
    return sum(added, Expression(tuple(terms)))
