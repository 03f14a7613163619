"""The rule that declares the shared stats, and what is worked out from them."""

from collections.abc import Mapping
from typing import Any

from tablerules import Combatant, Rule, fields
from tablerules_plugins.character_sheet.abilities import ABILITIES, Modifier, Score, ability_mod
from tablerules_plugins.character_sheet.classes import Classes, Level, level
from tablerules_plugins.character_sheet.numbers import Attacks, Initiative, Phases, SheetNumber

# The bare words come last: beside a bonus, a column called Initiative holds the roll.
_INITIATIVE = (
    *(f"{a} {b}" for b in ("mod", "modifier", "bonus") for a in ("initiative", "init", "ini")),
    *("init", "initiative", "ini"),
)
_HIT_POINTS = (
    *("max hp", "hp max", "maximum hp", "max hit points", "maximum hit points"),
    *("hit point maximum", "hit points max", "total hp", "hp", "hit points", "health"),
)
# `30 ft.`, `walk 30`, `9 m` or `30 ft., fly 60 ft.`
_DISTANCE = (
    r"(?:walk:? ?)?(\d+) ?(?:ft|feet|foot|m|meters|metres|\")?\.?(?: ?[(;].*|,? ?[a-z]{3}.*\d.*)?"
)
# `7 (2d6)`, `33/41`, `1,200` or `12 hp`
_MAXIMUM = r"(?:\d+ ?/ ?)?(\d{1,3}(?:[,. ]\d{3})+|\d+)(?: ?hp)?(?: ?\(\d+ ?d ?\d.*\))?"


class CharacterSheet(Rule[None]):
    """Holds the stats that other rules read: initiative, abilities, classes, level and speed."""

    stat_fields = {
        "initiative_mod": Initiative(
            "Initiative modifier; by default the Dex modifier, else 0.",
            _INITIATIVE,
            form=r"(?:1?d20 ?)([+-] ?\d+)",
            low=-50,
            high=50,
        ),
        **{name: Score(name) for name in ABILITIES},
        **{f"{name}_mod": Modifier(name) for name in ABILITIES},
        "classes": Classes("Such as `Fighter 3 / Rogue 2`."),
        "level": Level(
            "By default the sum of class levels.",
            ("total level", "character level", "level", "lvl", "lv", "levels"),
            form=r"(?:level|lvl|lv)?\.? ?(\d+)(?:st|nd|rd|th)?",
            low=0,
            high=200,
        ),
        "attacks": Attacks(
            "Attacks a round.",
            ("attacks per round", "number of attacks", "num attacks", "attacks"),
            low=0,
            high=20,
        ),
        "speed": SheetNumber(
            "Speed, as on the sheet.",
            ("walking speed", "walk speed", "base speed", "walk", "move"),
            form=_DISTANCE,
            low=0,
        ),
        "movement": SheetNumber(
            "A full round's movement; by default twice the speed.", form=_DISTANCE, low=0
        ),
        "spd": Phases("Phases in a turn of twelve segments.", ("phases",), low=0, high=12),
        "interrupts": SheetNumber(
            "Interrupt cards a session, instead of the formula.", ("interrupt cards",), low=0
        ),
        "surprised": fields.Flag("Caught unawares at the start of the next fight."),
        "hp": SheetNumber("Maximum hit points.", _HIT_POINTS, form=_MAXIMUM, low=0, high=1_000_000),
    }

    @classmethod
    def complete_stats(cls, stats: Mapping[str, Any]) -> dict[str, Any]:
        derived = {f"{name}_mod": ability_mod(stats, name) for name in ABILITIES}
        derived |= {"initiative_mod": initiative_mod(stats), "level": level(stats)}
        derived["movement"] = movement(stats)
        return {name: value for name, value in derived.items() if value is not None}


def initiative_mod(stats: Mapping[str, Any]) -> int:
    given: int | None = stats.get("initiative_mod")
    return (ability_mod(stats, "dex") or 0) if given is None else given


def best_initiative_mod(members: list[Combatant]) -> int:
    """Return the modifier that a group uses."""
    return max(initiative_mod(member.stats) for member in members)


def movement(stats: Mapping[str, Any]) -> int | None:
    given: int | None = stats.get("movement")
    return 2 * int(stats["speed"]) if given is None and "speed" in stats else given
