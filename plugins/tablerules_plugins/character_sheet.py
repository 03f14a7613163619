"""The stats that several rules share."""

import re
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from tablerules import Combatant, Rule, fields

ABILITIES = ("dex", "int", "wis")


class Classes(Field[dict[str, int | None]]):
    """`Fighter 3 / Rogue 2`, a list, or a mapping. Loaded as lower-case class to level or None."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, int | None]:
        if isinstance(value, Mapping):
            value = [f"{name} {level or ''}" for name, level in value.items()]
        parts = value if isinstance(value, list) else str(value).split("/")
        classes: dict[str, int | None] = {}
        for part in parts:
            match = re.fullmatch(r"\s*([^\d]+?)\s*(\d*)\s*", str(part))
            if match is None:
                raise ValidationError("Write classes like `Fighter 3 / Rogue 2`.")
            classes[match[1].casefold()] = int(match[2]) if match[2] else None
        return classes


class CharacterSheet(Rule[None]):
    """Holds the stats that other rules read: initiative, abilities, classes, level and speed."""

    stat_fields = {
        "initiative_mod": fields.Whole(
            "Initiative modifier; by default the Dex modifier, else 0.", low=-50, high=50
        ),
        **{name: fields.Whole(f"{name.title()} score.", low=0, high=200) for name in ABILITIES},
        **{
            f"{name}_mod": fields.Whole(f"{name.title()} modifier.", low=-50, high=100)
            for name in ABILITIES
        },
        "classes": Classes(**fields.described("Such as `Fighter 3 / Rogue 2`.", type="string")),
        "level": fields.Whole("By default the sum of class levels.", low=0, high=200),
        "attacks": fields.Whole("Attacks a round.", low=0, high=20),
        "speed": fields.Whole("Speed, as on the sheet.", low=0),
        "movement": fields.Whole("A full round's movement; by default twice the speed.", low=0),
        "spd": fields.Whole("Phases in a turn of twelve segments.", low=0, high=12),
        "interrupts": fields.Whole("Interrupt cards a session, instead of the formula.", low=0),
        "surprised": fields.Flag("Caught unawares at the start of the next fight."),
        "hp": fields.Whole("Maximum hit points.", low=0, high=1_000_000),
    }

    @classmethod
    def complete_stats(cls, stats: Mapping[str, Any]) -> dict[str, Any]:
        derived = {f"{name}_mod": ability_mod(stats, name) for name in ABILITIES}
        derived |= {"initiative_mod": initiative_mod(stats), "level": level(stats)}
        derived["movement"] = movement(stats)
        return {name: value for name, value in derived.items() if value is not None}


def ability_mod(stats: Mapping[str, Any], ability: str) -> int | None:
    """Return the modifier for `dex`, `int` or `wis`, or None if the sheet does not say."""
    score: int | None = stats.get(ability)
    given: int | None = stats.get(f"{ability}_mod")
    return (score - 10) // 2 if given is None and score is not None else given


def initiative_mod(stats: Mapping[str, Any]) -> int:
    given: int | None = stats.get("initiative_mod")
    return (ability_mod(stats, "dex") or 0) if given is None else given


def best_initiative_mod(members: list[Combatant]) -> int:
    """Return the modifier that a group uses."""
    return max(initiative_mod(member.stats) for member in members)


def level(stats: Mapping[str, Any]) -> int | None:
    """Return the given level, or else the sum of class levels if every class has one."""
    levels = list(stats.get("classes", {}).values())
    given: int | None = stats.get("level")
    return sum(levels) if given is None and levels and None not in levels else given


def movement(stats: Mapping[str, Any]) -> int | None:
    given: int | None = stats.get("movement")
    return 2 * int(stats["speed"]) if given is None and "speed" in stats else given
