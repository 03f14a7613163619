"""Foundry actors of the pf1 system, whose totals come from the changes on their items."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tablerules import Reading
from tablerules_plugins.character_sheet.abilities import ABILITIES, modifier_of
from tablerules_plugins.readers.foundry import Actor, dig, game_of, system_of

_SCORES = ("str", "dex", "con", "int", "wis", "cha")
# A compendium file leaves out what has the system's default.
_DEFAULT_SCORE, _DEFAULT_SPEED = 10, 30
_STACKING = {"untyped", "untypedPerm", "dodge", "racial", "circumstance", "penalty"}


class _Change(NamedTuple):
    formula: Any
    operator: str
    kind: str


def read(document: Mapping[str, Any], reading: Reading) -> list[dict[str, Any]] | None:
    return [_Actor(document, reading).read()] if game_of(document) == "pf1" else None


class _Actor(Actor):
    def read(self) -> dict[str, Any]:
        self.changes: dict[str, list[_Change]] = defaultdict(list)
        for target, change in self._active_changes():
            self.changes[target].append(change)
        stats: dict[str, Any] = {"classes": dict(self._classes()) or None}
        mods = {}
        for name in _SCORES:
            ability = {"value": _DEFAULT_SCORE, **self.system["abilities"].get(name, {})}
            score, mods[name] = self._ability(name, ability)
            self.references[f"abilities.{name}.mod"] = mods[name]
            if name in ABILITIES and score is not None:
                stats |= {name: score, f"{name}_mod": mods[name]}
        ability = dig(self.system, "attributes.init.ability")
        typed = self.total(dig(self.system, "attributes.init.value"), "initiative")
        base = typed + mods.get("dex" if ability is None else ability, 0)
        stats["initiative_mod"] = self._changed(base, "init", "initiative")
        speed = dig(self.system, "attributes.speed.land.base")
        speed = _DEFAULT_SPEED if speed is None else self.total(speed, "speed")
        stats["speed"] = max(0, self._changed(speed, "landSpeed", "speed"))
        stats["hp"] = self.total(dig(self.system, "attributes.hp.max"), "hit points") or None
        self._say_what_is_missing(stats)
        return self.entry(stats)

    def _classes(self) -> Iterator[tuple[str, int]]:
        for item in self.items_of("class"):
            data = system_of(item)
            levels = int(data.get("level", data.get("levels", 1)))
            if levels and data.get("subType", data.get("classType")) not in ("racial", "mythic"):
                yield item["name"], levels

    def _ability(self, name: str, ability: Mapping[str, Any]) -> tuple[int | None, int]:
        if ability.get("value") is None:
            return None, 0
        score = self._changed(int(ability["value"]), name, name) - int(ability.get("drain") or 0)
        harm = sum(abs(int(ability.get(key) or 0)) // 2 for key in ("damage", "userPenalty"))
        mod = self._changed(modifier_of(max(score, 0)) - harm, f"{name}Mod", name)
        return max(score, 0), max(mod, -5)

    def _changed(self, base: int, target: str, what: str) -> int:
        by_kind: dict[str, list[int]] = defaultdict(list)
        for change in self.changes[target]:
            if change.operator in ("add", "+"):
                by_kind[change.kind].append(self.total(change.formula, what))
            elif change.operator in ("set", "=") and self.evaluate(change.formula) is not None:
                base = self.total(change.formula, what)
            else:
                self.warn(f"a scripted change cannot be worked out, and is left out of {what}.")
        # Of most kinds of bonus only the best counts, and of their penalties the worst.
        return base + sum(
            sum(values) if kind in _STACKING else max(0, *values) + min(0, *values)
            for kind, values in by_kind.items()
        )

    def _active_changes(self) -> Iterator[tuple[str, _Change]]:
        for item in self.items:
            data = system_of(item)
            switched_off = item.get("type") == "buff" and not data.get("active")
            if switched_off or data.get("disabled") or data.get("equipped") is False:
                continue
            changes = data.get("changes") or []
            for change in changes.values() if isinstance(changes, dict) else changes:
                if isinstance(change, list):
                    formula, _, target, kind = change[:4]
                    yield target, _Change(formula, "add", kind)
                else:
                    kind = change.get("type") or change.get("modifier") or "untyped"
                    found = _Change(change.get("formula"), change.get("operator") or "add", kind)
                    yield change.get("subTarget") or change.get("target"), found

    def _say_what_is_missing(self, stats: Mapping[str, Any]) -> None:
        stored = dig(self.system, "attributes.init.total")
        differs = (
            f", though the file records {stored}"
            if stored and stored != stats["initiative_mod"]
            else ""
        )
        missing = "conditions, armour and load" + ("" if stats["hp"] else ", and hit points")
        self.warn(
            f"initiative {stats['initiative_mod']:+} comes from its scores and items{differs}."
            f" Not worked out: {missing}."
        )
