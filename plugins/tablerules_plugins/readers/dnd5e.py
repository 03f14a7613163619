"""Foundry actors of the dnd5e system, whose files store inputs and leave out the totals."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from operator import add, mul, sub
from typing import Any

from tablerules import Reading
from tablerules_plugins.character_sheet.abilities import ABILITIES, modifier_of
from tablerules_plugins.readers.foundry import Actor, dig, game_of, system_of

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
# In the order in which Foundry applies them.
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    **{"multiply": mul, "add": add, "subtract": sub, "downgrade": min, "upgrade": max},
    "override": lambda _, new: new,
}


def read(document: Mapping[str, Any], reading: Reading) -> list[dict[str, Any]] | None:
    return [_Actor(document, reading).read()] if game_of(document) == "dnd5e" else None


class _Actor(Actor):
    def read(self) -> dict[str, Any]:
        self.changes: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        for key, mode, value in self._active_changes():
            self.changes[key].append((mode, value))
        self.classes = {
            c["name"]: int(system_of(c).get("levels", 1)) for c in self.items_of("class")
        }
        self.level = sum(self.classes.values())
        challenge = self.total(dig(self.system, "details.cr"), "its proficiency bonus")
        self.proficiency = (max(self.level, challenge, 1) + 7) // 4
        self.references = {"prof": self.proficiency, "attributes.prof": self.proficiency}
        self.references |= {"details.level": self.level, "details.cr": challenge}
        self.references |= {f"classes.{n.casefold()}.levels": v for n, v in self.classes.items()}
        scores = {a: self._number(f"abilities.{a}.value", a, 10) for a in self.system["abilities"]}
        for ability, score in scores.items():
            self.references[f"abilities.{ability}.value"] = score
            self.references[f"abilities.{ability}.mod"] = modifier_of(score)
        stats: dict[str, Any] = {ability: scores.get(ability) for ability in ABILITIES}
        stats["initiative_mod"] = self._initiative(scores)
        stats["classes"] = self.classes or None
        stats["speed"] = self._speed()
        stats["hp"] = self._hit_points(modifier_of(scores.get("con", 10)))
        return self.entry(stats)

    def _initiative(self, scores: Mapping[str, int]) -> int:
        chosen = [value for _, value in self.changes["attributes.init.ability"]]
        ability = (chosen or [dig(self.system, "attributes.init.ability")])[-1] or "dex"
        bonuses = [f"attributes.init.{key}" for key in ("bonus", "roll.bonus", "value")]
        if "data" in self.document:
            # Old files keep the typed bonus in `value`, and a total of their own in `bonus`.
            bonuses = ["attributes.init.value"]
        bonuses += [f"abilities.{ability}.bonuses.check", f"abilities.{ability}.check.roll.bonus"]
        bonuses += ["bonuses.abilities.check", "rolls.ability.check.bonus"]
        total = modifier_of(scores[ability]) + sum(self._number(b, "initiative") for b in bonuses)
        for _, value in self.changes["attributes.init.total"]:
            self.warn(f"an effect of `{value}` on the initiative total is left out.")
        if self.evaluate(dig(self.system, "attributes.exhaustion")):
            self.warn("its exhaustion is left out of initiative and speed.")
        return total + self._feats_bonus(ability)

    def _feats_bonus(self, ability: str) -> int:
        alert = self._flag("initiativeAlert")
        half = self.proficiency // 2 if self._flag("jackOfAllTrades") else 0
        if self._flag("remarkableAthlete") and ability in ("str", "dex", "con"):
            half = math.ceil(self.proficiency / 2)
        by_rules = {"2014": 5 * alert + half, "2024": self.proficiency * alert}
        sources = [self.system, *map(system_of, self.items_of("class"))]
        rules = "2024" if any(dig(each, "source.rules") == "2024" for each in sources) else "2014"
        if by_rules["2014"] != by_rules["2024"]:
            self.warn(
                f"its feats add {by_rules[rules]:+} to initiative under the {rules} rules; the file"
                " does not say which rules its world uses."
            )
        return by_rules[rules]

    def _speed(self) -> int | None:
        for owner in (self.system.get("attributes"), *map(system_of, self.items_of("race"))):
            walk = dig(owner, "movement.walk") or dig(owner, "movement.speeds.walk")
            if walk:
                return self._number("attributes.movement.walk", "speed", self.total(walk, "speed"))
        return None

    def _hit_points(self, con_mod: int) -> int | None:
        if dig(self.system, "attributes.hp.max") is not None:
            return self._number("attributes.hp.max", "hit points")
        rolls = [roll for item in self.items_of("class") for roll in _hit_dice(system_of(item))]
        if not rolls or len(rolls) != self.level:
            self.warn("the file does not have the hit points of every level, so they are left out.")
            return None
        each_level = self._number("attributes.hp.bonuses.level", "hit points")
        overall = self._number("attributes.hp.bonuses.overall", "hit points")
        total = sum(max(1, roll + con_mod) + each_level for roll in rolls) + overall
        return self._number("attributes.hp.max", "hit points", total)

    def _number(self, path: str, what: str, otherwise: int = 0) -> int:
        """Return a stored number or formula, with the effects on it applied."""
        stored = dig(self.system, path)
        number: float = otherwise if stored in (None, "") else self.total(stored, what)
        for mode, operation in _OPERATIONS.items():
            for value in (value for each, value in self.changes[path] if each == mode):
                operand = self.evaluate(value)
                number = operation(number, operand) if operand is not None else number
        for mode, value in self.changes[path]:
            if mode not in _OPERATIONS or self.evaluate(value) is None:
                self.warn(
                    f"an effect of `{value}` cannot be worked out, and is left out of {what}."
                )
        return math.floor(number)

    def _flag(self, name: str) -> bool:
        path = f"flags.dnd5e.{name}"
        values = [dig(self.document, path), *(value for _, value in self.changes[path])]
        return str(values[-1]).casefold() in ("true", "1")

    def _active_changes(self) -> Iterator[tuple[str, str, Any]]:
        effects = list(self.document.get("effects") or ())
        # Older releases copy an item's effects onto the actor, where they must not count twice.
        origins = {str(effect.get("origin")).rpartition(".")[2] for effect in effects}
        idle = {item.get("_id") for item in self.items if not _in_use(system_of(item))}
        effects = [e for e in effects if str(e.get("origin")).rpartition(".")[2] not in idle]
        for item in self.items:
            if item.get("_id") not in origins and _in_use(system_of(item)):
                effects += [
                    effect for effect in item.get("effects") or () if effect.get("transfer")
                ]
        for effect in effects:
            if not effect.get("disabled") and effect.get("type") != "enchantment":
                for change in effect.get("changes") or dig(effect, "system.changes") or ():
                    key = str(change.get("key")).removeprefix("system.").removeprefix("data.")
                    mode = change.get("type") or _MODES.get(change.get("mode"), "custom")
                    yield key.replace("movement.speeds.", "movement."), mode, change.get("value")


def _in_use(item: Mapping[str, Any]) -> bool:
    unattuned = item.get("attunement") in ("required", 1) and not item.get("attuned")
    return item.get("equipped") is not False and not unattuned


def _hit_dice(class_: Mapping[str, Any]) -> Iterator[int]:
    """Yield what each level of a class gave, before the Constitution modifier."""
    die = int(str(dig(class_, "hd.denomination") or class_.get("hitDice") or "d0").lstrip("d"))
    steps = class_.get("advancement") or []
    for step in steps.values() if isinstance(steps, dict) else steps:
        if step.get("type") == "HitPoints":
            for level, roll in (step.get("value") or {}).items():
                if int(level) <= int(class_.get("levels", 1)):
                    yield {"max": die, "avg": die // 2 + 1}.get(roll) or int(roll)
