"""Damage, healing and temporary hit points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tablerules import (
    Audience,
    Badge,
    Button,
    Combatant,
    Counter,
    Refused,
    Rule,
    Widget,
    command,
    fields,
    hook,
    player_command,
)

MOST = 1_000_000


@dataclass
class State:
    damage: dict[str, int] = field(default_factory=dict)
    """Damage is kept, and not points left, so that reading the `hp` stat again heals nobody."""
    temporary: dict[str, int] = field(default_factory=dict)


class HitPoints(Rule[State]):
    """Tracks damage, healing and temporary points. A foe is defeated at 0, and players see its
    health only as a word.

    Other rules may call `left`, `damage`, `heal` and `temporary`.
    """

    needs = ("character-sheet",)
    option_fields = {
        "defeats": fields.OneOf(
            "Who is defeated at 0. `foes` is everyone but the player characters.",
            ["foes", "everyone", "nobody"],
            default="foes",
        ),
        "below_zero": fields.Flag("Hit points can fall below 0, and must be healed from there."),
    }

    def left(self, who: Combatant) -> int | None:
        """Return the hit points left, without temporary ones, or None if there is no maximum."""
        most: int | None = who.stats.get("hp")
        return most - self._taken(who) if most else None

    @player_command(who=fields.Who(), amount=fields.Whole("Damage taken.", low=0, high=MOST))
    def damage(self, who: Combatant, amount: int) -> None:
        """Lose hit points. Temporary points go first."""
        temporary = self.state.temporary.pop(who.id, 0)
        if temporary > amount:
            self.state.temporary[who.id] = temporary - amount
        wound = max(amount - temporary, 0)
        self._record(who, self._taken(who) + wound, f"takes {amount} damage", "damaged")
        if wound and self._is_beaten(who):
            self.table.update(who, defeated=True)

    @player_command(who=fields.Who(), amount=fields.Whole("Points healed.", low=0, high=MOST))
    def heal(self, who: Combatant, amount: int) -> None:
        """Heal, up to the maximum. Whoever was defeated at 0 is back in the fight."""
        was_beaten = self._is_beaten(who)
        self._record(who, max(self._taken(who) - amount, 0), f"heals {amount}", "healed")
        if was_beaten and not self._is_beaten(who):
            self.table.update(who, defeated=False)

    @player_command(who=fields.Who(), amount=fields.Whole("0 removes them.", low=0, high=MOST))
    def temporary(self, who: Combatant, amount: int) -> None:
        """Set temporary hit points, in place of any that are left."""
        self.state.temporary[who.id] = amount
        self._record(who, self._taken(who), f"has {amount} temporary hit points", "healed")

    @command()
    def rest(self) -> None:
        """Heal the player characters fully, and remove their temporary points."""
        for who in self.table.combatants:
            if who.pc:
                self.state.temporary.pop(who.id, None)
                if taken := self._taken(who):
                    self.heal(who, taken)
        self.table.log("The party rests", kind="healed")

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self.state.damage.pop(who.id, None)
        self.state.temporary.pop(who.id, None)

    @hook
    def widgets(self) -> Iterator[Widget]:
        state = self.state
        for who in self.table.combatants:
            if who.event:
                continue
            numbers = Audience.EVERYONE if who.pc else Audience.OWNER
            left = self.left(who)
            if left is not None:
                yield Counter("hp", "HP", left, who.stats["hp"], on=who, audience=numbers)
            elif taken := state.damage.get(who.id):
                yield Counter("taken", "Damage taken", taken, on=who, audience=numbers)
            if temporary := state.temporary.get(who.id):
                yield Counter("temporary", "Temporary HP", temporary, on=who, audience=numbers)
            if not who.pc and (health := self._health(who)):
                yield Badge("health", "Health", *health, on=who, audience=Audience.EVERYONE)
            if left is not None:
                yield Button("damage", "Damage", "damage", on=who, audience=Audience.OWNER)
                if state.damage.get(who.id):
                    yield Button("heal", "Heal", "heal", on=who, audience=Audience.OWNER)

    def _taken(self, who: Combatant) -> int:
        # Capped when read, since the maximum and the option can both change afterwards.
        taken, most = self.state.damage.get(who.id, 0), who.stats.get("hp")
        return min(taken, most) if most and not self.options["below_zero"] else taken

    def _is_beaten(self, who: Combatant) -> bool:
        left, defeats = self.left(who), self.options["defeats"]
        applies = defeats == "everyone" or (defeats == "foes" and not who.pc)
        return applies and left is not None and left <= 0

    def _health(self, who: Combatant) -> tuple[str, Literal["warning", "bad"]] | None:
        """Return what players are told. The unhurt have no word, whether or not they have `hp`."""
        left = self.left(who)
        if not self._taken(who):
            return None
        if left is None or 2 * left > who.stats["hp"]:
            return "Hurt", "warning"
        return "Bloodied" if left > 0 else "Down", "bad"

    def _record(self, who: Combatant, taken: int, what: str, kind: str) -> None:
        if who.event:
            raise Refused(f"{who} is not a creature, and has no hit points.")
        before = self._health(who)
        self.state.damage[who.id] = taken
        left = self.left(who)
        total = "" if left is None else f" ({left}/{who.stats['hp']})"
        # Even the amounts are kept from players: added up, they would give a foe's total.
        self.table.log(f"{who} {what}{total}", kind=kind, to=Audience.EVERYONE if who.pc else who)
        health = self._health(who)
        if not who.pc and health != before and not self._is_beaten(who):
            self.table.log(f"{who} is {health[0].lower() if health else 'unhurt'}", kind="health")
