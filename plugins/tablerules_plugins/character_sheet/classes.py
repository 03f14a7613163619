"""Classes and levels, from the free text that sheets have for them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from tablerules import Column, fields
from tablerules_plugins.character_sheet.numbers import SheetNumber

_CORE = {
    **{"barbarian": "bbn", "bard": "brd", "cleric": "clr", "druid": "drd", "fighter": "ftr"},
    **{"monk": "mnk", "paladin": "pal", "ranger": "rgr", "rogue": "rog", "sorcerer": "sor"},
    **{"warlock": "wlk", "wizard": "wiz", "artificer": "artificer"},
}
_OTHERS = (
    *("adept", "alchemist", "antipaladin", "arcanist", "aristocrat", "blood hunter", "bloodrager"),
    *(
        "brawler",
        "cavalier",
        "champion",
        "commoner",
        "expert",
        "gunslinger",
        "hunter",
        "inquisitor",
    ),
    *("investigator", "kineticist", "magus", "medium", "mesmerist", "ninja", "occultist", "oracle"),
    *("psychic", "samurai", "shaman", "shifter", "skald", "slayer", "spiritualist", "summoner"),
    *("swashbuckler", "vigilante", "warpriest", "warrior", "witch"),
)
KNOWN = (*_CORE, *_OTHERS)
_SHORT = {short: name for name, short in _CORE.items()} | {"barb": "barbarian", "sorc": "sorcerer"}
_KNOWN_NAME = re.compile(rf"\b(?:{'|'.join(KNOWN)})\b")
_LEVEL_WORDS = re.compile(r"(?<![^\W\d])(?:level|lvl|lv)(?![^\W\d])\.?|(?<=\d)(?:st|nd|rd|th)\b")
_WORD_OR_NUMBER = re.compile(r"\d+|[^\W\d_]+")
_LONGEST = 200
_EXAMPLE = "Write classes like `Fighter 3 / Rogue 2`."


def level(stats: Mapping[str, Any]) -> int | None:
    """Return the given level, or else the sum of class levels if every class has one."""
    levels = list(stats.get("classes", {}).values())
    given: int | None = stats.get("level")
    return sum(levels) if given is None and levels and None not in levels else given


def known_classes_in(text: str) -> list[str]:
    """Return the classes that free text names. Beside a core class, `Hunter` is a subclass."""
    named = _KNOWN_NAME.findall(text.casefold())
    return [name for name in named if name in _CORE] or named[-1:]


class Classes(Field[dict[str, int | None]], Column):
    """`Fighter 3 / Rogue 2`, a list, or a mapping. Loaded as lower-case class to level or None."""

    headings = (
        *("classes", "class", "class and level", "class level", "class levels", "class lvl"),
        *("character class", "race class", "race and class"),
    )

    def __init__(self, description: str) -> None:
        super().__init__(**fields.described(description, type="string"))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, int | None]:
        text = _as_text(value)
        if len(text) > _LONGEST or re.search(r"\d\.\d|(?:^|\s)-\d", text):
            raise ValidationError(_EXAMPLE)
        classes: dict[str, int | None] = {}
        for name, levels in _parse(text):
            if name in classes or (levels or 0) > 200:
                raise ValidationError(
                    f"`{name}` is given twice or has too high a level. {_EXAMPLE}"
                )
            classes[name] = levels
        return classes

    def doubts(self, stats: Mapping[str, Any]) -> Iterable[str]:
        classes = stats["classes"]
        yield from (_doubt_unknown(name) for name in classes if name not in KNOWN)
        if level(stats) is None and any(classes.values()):
            yield "the level cannot be worked out. Give each class its level, or give `level`."


class Level(SheetNumber):
    def doubts(self, stats: Mapping[str, Any]) -> Iterable[str]:
        summed = level({"classes": stats.get("classes", {})})
        if summed not in (None, stats["level"]):
            yield f"the class levels add up to {summed}, but the given {stats['level']} is used."


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return " / ".join(f"{name} {'' if n is None else n}" for name, n in value.items())
    if isinstance(value, list):
        return " / ".join(map(_as_text, value))
    if not isinstance(value, str):
        raise ValidationError(_EXAMPLE)
    return value


@lru_cache(maxsize=1000)
def _parse(text: str) -> tuple[tuple[str, int | None], ...]:
    text = _LEVEL_WORDS.sub(" ", text.casefold().replace("_", " "))
    # Brackets hold a subclass, which is dropped, or else a level or the class itself.
    text = re.sub(r"\([^()]*\)", _keep_if_telling, text)
    found: list[tuple[str, int | None]] = []
    for part in re.split(r"[/,;+&|\n]|(?<![^\W\d])and(?![^\W\d])", text):
        tokens = [_SHORT.get(token, token) for token in _WORD_OR_NUMBER.findall(part)]
        levels = [int(token) for token in tokens if token.isdecimal()]
        phrases = [p.strip() for p in re.split(r"\d+", " ".join(tokens)) if p.strip()]
        if len(levels) == 1 and len(phrases) == 2:
            # `Elf 5 Wizard` and `Rogue 5 Thief` are each one class.
            phrases = [" ".join(phrases)]
        if len(levels) not in (0, len(phrases)):
            raise ValidationError(_EXAMPLE)
        for index, phrase in enumerate(phrases):
            *others, last = known_classes_in(phrase) or [phrase]
            found += [(name, None) for name in others]
            found.append((last, levels[index] if levels else None))
    return tuple(found)


def _keep_if_telling(brackets: re.Match[str]) -> str:
    inside = brackets[0][1:-1].strip()
    return f" {inside} " if inside.isdecimal() or inside in _CORE else " "


@lru_cache(maxsize=1000)
def _doubt_unknown(name: str) -> str:
    for word in reversed(name.split()):
        if near := get_close_matches(word, KNOWN, n=1, cutoff=0.75):
            return f"no class `{name}` is known; did you mean `{near[0]}`? It is kept as written."
    return f"no class `{name}` is known, so it counts only where a rule's options name it."
