"""Improved Initiative: its export, and single stat blocks, characters and saved encounters."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from tablerules import Malformed, Reading
from tablerules_plugins.character_sheet.abilities import ABILITIES, modifier_of
from tablerules_plugins.character_sheet.classes import known_classes_in

_PREFIX = "ImprovedInitiative."
_KEY = re.compile(r"(PersistentCharacters|PlayerCharacters|Creatures)\.(.+)")


def read(document: Mapping[str, Any], reading: Reading) -> list[dict[str, Any]] | None:
    if isinstance(document.get("StatBlock"), dict) or _is_stat_block(document):
        return [_entry(document, reading)]
    combatants = document.get("Combatants")
    if isinstance(combatants, list) and any("StatBlock" in (each or ()) for each in combatants):
        return _encounter(combatants, reading)
    if any(key.startswith(_PREFIX) or _KEY.match(key) for key in document):
        return _library(document, reading)
    return None


def _is_stat_block(document: Mapping[str, Any]) -> bool:
    return "Name" in document and any(
        isinstance(document.get(k), dict) for k in ("Abilities", "HP")
    )


def _library(export: Mapping[str, Any], reading: Reading) -> list[dict[str, Any]]:
    """An export holds everything that its GM ever saved, so take only the side asked for."""
    kept: dict[str, dict[str, Any]] = {}
    # Sorted so that today's keys replace the prefixed ones, which older releases left behind.
    for key in sorted(export, key=lambda key: not key.startswith(_PREFIX)):
        if match := _KEY.fullmatch(key.removeprefix(_PREFIX)):
            try:
                saved = json.loads(export[key]) if isinstance(export[key], str) else export[key]
            except (ValueError, RecursionError):
                raise Malformed(f"`{key}` is damaged; export the file again.") from None
            kept.setdefault(match[1], {})[match[2]] = saved
    # The program copies its old list of players into the newer one, and leaves the old in place.
    characters = kept.get("PersistentCharacters") or kept.get("PlayerCharacters", {})
    everyone = [*characters.values(), *kept.get("Creatures", {}).values()]
    wanted = [each for each in everyone if _is_player(each) == (reading.side == "party")]
    if wanted and len(wanted) < len(everyone):
        other, option = ("creatures", "foes") if reading.side == "party" else ("players", "party")
        left = len(everyone) - len(wanted)
        reading.warn(f"its {other} ({left}) were left out; load it as {option} to get them.")
    return [_entry(each, reading) for each in wanted or everyone]


def _encounter(combatants: list[Any], reading: Reading) -> list[dict[str, Any]]:
    entries = {}
    numbers = Counter[str]()
    for combatant in combatants:
        entry = _entry(combatant, reading) | {"hidden": bool(combatant.get("Hidden"))}
        entry["name"] = combatant.get("Alias") or entry["name"]
        entries[repr(entry)] = entry
        numbers[repr(entry)] += 1
    return [entry | {"number": numbers[key]} for key, entry in entries.items()]


def _is_player(saved: Mapping[str, Any]) -> bool:
    # Companions and other lasting non-players are marked "npc".
    return bool(saved.get("StatBlock", saved).get("Player") == "player")


def _entry(saved: Mapping[str, Any], reading: Reading) -> dict[str, Any]:
    block = saved.get("StatBlock", saved)
    name = saved.get("Name") or block.get("Name")
    scores = block.get("Abilities") or {}
    stats: dict[str, Any] = {each: scores.get(each.title()) for each in ABILITIES}
    dex_mod = 0 if stats["dex"] is None else modifier_of(int(stats["dex"]))
    stats["initiative_mod"] = dex_mod + int(block.get("InitiativeModifier") or 0)
    stats["hp"] = (block.get("HP") or {}).get("Value")
    speeds = " ".join(map(str, block.get("Speed") or ()))
    if walking := re.match(r"\s*(?:walk\w*:?\s*)?(\d+)", speeds, re.IGNORECASE):
        stats["speed"] = walking[1]
    if block.get("InitiativeAdvantage") or block.get("InitiativeSpecialRoll"):
        reading.warn(f"{name}: a special initiative roll, such as advantage, is not carried over.")
    if not _is_player(saved):
        return {"name": name, "side": "foes", "stats": stats}
    kind, challenge = str(block.get("Type") or ""), str(block.get("Challenge") or "").strip()
    # "Medium" is a class in one game, but here it is a size.
    if set(known_classes_in(re.sub(r"\d", " ", kind))) - {"medium"}:
        stats["classes"] = kind
    else:
        reading.warn(f"{name}: no class was found in its Type, `{kind}`.")
    if challenge.isdecimal():
        stats["level"] = challenge
    else:
        reading.warn(f"{name}: no level was found in its Challenge, `{challenge}`.")
    return {"name": name, "side": "party", "stats": stats}
