"""What Foundry's actor exports have in common, whatever the game system."""

import ast
import math
import operator
import re
from collections.abc import Mapping
from typing import Any

from tablerules import Reading

_REFERENCE = re.compile(r"@([\w.]+)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_LONGEST_FORMULA = 200
_FUNCTIONS = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max, "abs": abs}
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def dig(value: Any, path: str) -> Any:
    """Return what is at a dotted path, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def system_of(document: Mapping[str, Any]) -> dict[str, Any]:
    """Return an actor's or item's own data, which old files call `data`."""
    found = document.get("system") or document.get("data")
    return found if isinstance(found, dict) else {}


def game_of(document: Mapping[str, Any]) -> str | None:
    """Return the id of an actor's game system, or None if this is no actor that we know."""
    system = system_of(document)
    if not isinstance(system.get("abilities"), dict):
        return None
    if stated := dig(document, "_stats.systemId") or dig(document, "flags.exportSource.system"):
        return str(stated)
    # Old and compendium files do not say, and pf1's also leave out whatever has its default.
    marks = [
        "attributes.savingThrows",
        "attributes.bab",
        "attributes.speed.land",
        "details.cr.base",
    ]
    items = [system_of(item) for item in document.get("items") or () if isinstance(item, dict)]
    if any(dig(system, mark) is not None for mark in marks) or any("changes" in i for i in items):
        return "pf1"
    return "dnd5e" if dig(system, "abilities.dex.value") is not None else None


class Actor:
    """One exported actor, and what could not be worked out about it."""

    def __init__(self, document: Mapping[str, Any], reading: Reading) -> None:
        self.document = document
        self.name = document.get("name")
        self.system = system_of(document)
        self.items: list[dict[str, Any]] = document.get("items") or []
        self.references: dict[str, float] = {}
        """What `@names` in formulas stand for."""
        self._reading = reading

    def items_of(self, kind: str) -> list[dict[str, Any]]:
        return [item for item in self.items if item.get("type") == kind]

    def entry(self, stats: dict[str, Any]) -> dict[str, Any]:
        sides = {"character": "party", "npc": "foes"}
        kind = str(self.document.get("type")).casefold()
        side = sides.get(kind, self._reading.side)
        if kind not in sides:
            self._reading.warn(f"{self.name}: its type is `{kind}`, so it is put on side `{side}`.")
        return {"name": self.name, "side": side, "stats": stats}

    def warn(self, message: str) -> None:
        advice = "For Foundry's own totals, sync live through the Foundry module."
        self._reading.warn(f"{self.name}: {message} {advice}")

    def total(self, formula: Any, what: str) -> int:
        """Work out a bonus. One that cannot be counts as nothing, and the GM is told."""
        number = self.evaluate(formula)
        if number is None:
            self.warn(f"`{str(formula)[:60]}` cannot be worked out, and is left out of {what}.")
        return math.floor(number or 0)

    def evaluate(self, formula: Any) -> float | None:
        """Return a formula's value, or None if it has dice or names something unknown."""
        text = str(formula or 0).strip() or "0"
        if re.fullmatch(r"[+-]?\d{1,9}", text):
            return int(text)
        if len(text) > _LONGEST_FORMULA or re.search("['\"]", text):
            return None
        # Imported here, since every party file is offered to the readers.
        from simpleeval import InvalidExpression, SimpleEval

        try:
            text = _REFERENCE.sub(lambda m: f"({self.references[m[1]]})", _FLAVOUR.sub("", text))
            value = float(SimpleEval(_OPERATORS, _FUNCTIONS, {}).eval(text))
        except (
            InvalidExpression,
            LookupError,
            SyntaxError,
            ArithmeticError,
            TypeError,
            ValueError,
        ):
            return None
        return value if math.isfinite(value) else None
