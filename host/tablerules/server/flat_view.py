"""A view for macro languages that have no booleans or nulls, and that evaluate what they print."""

import re
from typing import Any

_MARKUP = re.compile(r"[^\w ]")


def flatten(view: dict[str, Any]) -> dict[str, Any]:
    """Return the view with 0/1 and empty text, and with `turn` spread out so it is always there."""
    rest = dict(view)
    turn = rest.pop("turn") or {}
    name, label = turn.get("name", ""), turn.get("label", "")
    title = f"{name} ({label})" if label not in ("", name) else name
    spread = {
        "turn_at": turn.get("at"),
        "turn_name": name,
        "turn_label": label,
        "turn_html": _MARKUP.sub(lambda found: f"&#{ord(found[0])};", title),
        "turn_index": sum(slot["done"] for slot in view["order"]) if turn else -1,
    }
    names = {who["id"]: who["name"] for who in view["combatants"]}
    rest["order"] = [
        slot | {"names": [names[actor] for actor in slot["actors"]]} for slot in view["order"]
    ]
    flat: dict[str, Any] = _plain(spread | rest)
    return flat


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    if isinstance(value, bool):
        return int(value)
    return "" if value is None else value
