"""Making up arguments and stats for a rule that the check knows only by its schemas."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

_QUOTED = re.compile(r"`([^`]+)`")
# Mostly small, as at a table, where a huge number is just refused.
_NUMBERS = (-2, 0, 1, 1, 2, 2, 3, 3, 4, 5, 8, 12, 14, 20, 30)


@dataclass
class Guesser:
    random: Random
    ids: Sequence[str] = ()
    """The combatants that the sender can see."""
    words: Sequence[str] = ()
    """Text from the sender's widgets, such as the ids of their cards."""

    def value(self, schema: Mapping[str, Any], description: str = "") -> Any:
        """Return a value that is likely to fit a JSON Schema."""
        pick = self.random.choice
        description = f"{schema.get('description', '')} {description}"
        kinds = schema.get("type", "string")
        kind = kinds if isinstance(kinds, str) else kinds[0]
        if schema.get("format") == "combatant":
            return pick(self.ids or ["nobody"])
        if "enum" in schema:
            return pick(schema["enum"])
        if kind == "boolean":
            return pick([True, False])
        if kind in ("integer", "number"):
            number = pick(_NUMBERS)
            return min(max(number, schema.get("minimum", number)), schema.get("maximum", number))
        if kind == "array":
            size = max(schema.get("minItems", 0), pick([1, 2]))
            return [self.value(schema.get("items", {}), description) for _ in range(size)]
        if kind == "object":
            return {
                name: self.value(inner)
                for name, inner in schema.get("properties", {}).items()
                if name in schema.get("required", ()) or pick([True, False])
            }
        pools = [pool for pool in (_QUOTED.findall(description), self.words, ["word"]) if pool]
        return pick(pick(pools))


def strings_in(value: Any) -> Iterator[str]:
    """Yield every string in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from strings_in(inner)
