"""How many interrupt cards a character gets in a game session."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from marshmallow.fields import Dict

from tablerules import Combatant, fields
from tablerules_plugins.character_sheet import ABILITIES, ability_mod

FORMULA_OPTIONS = {
    "abilities": Dict(
        fields.OneOf("An ability.", ABILITIES),
        fields.Whole("Its weight.", low=-10, high=10),
        **fields.described(
            "Cards for each point of these abilities' modifiers.", {"int": 1, "wis": 1, "dex": 2}
        ),
    ),
    "class_bonus": Dict(
        fields.Text("A class.", longest=40),
        fields.Whole("Its bonus.", low=-20, high=20),
        **fields.described(
            "Cards for these classes. A multiclass character takes only the best.",
            {"barbarian": 2, "fighter": 2, "paladin": 2, "ranger": 2, "monk": 1, "rogue": 1},
        ),
    ),
}


@dataclass(frozen=True)
class Allowance:
    cards: int
    working: str = ""
    missing: list[str] = field(default_factory=list)
    """The stats that the formula wanted and the sheet lacks."""


def allowance(who: Combatant, options: Mapping[str, Any]) -> Allowance | None:
    """Return None for someone who is given no cards at all."""
    if "interrupts" in who.stats:
        return Allowance(who.stats["interrupts"], "from the sheet")
    if not who.pc:
        return None
    total, parts, missing = 0, [], []
    for ability, weight in options["abilities"].items():
        modifier = ability_mod(who.stats, ability)
        if modifier is None and weight:
            missing.append(ability)
        total += weight * (modifier or 0)
        times = "" if weight == 1 else f" × {weight}"
        parts.append(f"{ability.title()} {modifier or 0:+}{times}")
    if options["class_bonus"] and "classes" not in who.stats:
        missing.append("classes")
    classes = who.stats.get("classes", ())
    bonus, best = max(((_bonus(c, options["class_bonus"]), c) for c in classes), default=(0, ""))
    if bonus:
        parts.append(f"{best.title()} {bonus:+}")
    if total + bonus < 0:
        parts.append("but never below 0")
    return Allowance(max(0, total + bonus), ", ".join(parts), missing)


def _bonus(name: str, bonuses: Mapping[str, int]) -> int:
    # By whole words, since sheets say `Unchained Rogue` and `Fighter (Champion)`.
    matching = (
        n for key, n in bonuses.items() if re.search(rf"(?i)\b{re.escape(key)}(?!\w)", name)
    )
    return max(matching, default=0)
