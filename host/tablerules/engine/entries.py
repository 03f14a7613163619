"""Checking the description of a combatant, from a command or from a file."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, missing
from marshmallow.fields import Dict, Field, Nested

from tablerules.api import fields
from tablerules.api.errors import Malformed, did_you_mean
from tablerules.engine.catalog import Catalog

MOST_COMBATANTS = 2500


def host_fields() -> dict[str, Field[Any]]:
    """Return the fields that the host itself keeps for a combatant."""
    return {
        "name": fields.Text("The name."),
        "side": fields.Text("Any word, such as `party` or `foes`.", default="foes", longest=40),
        "pc": fields.Flag("A player's character; by default, anyone in `party`.", default=None),
        "group": fields.Text("Combatants of one group take one place.", default=None),
        "hidden": fields.Flag("Kept from players and watchers."),
        "defeated": fields.Flag("Skipped in the order."),
        "alias": fields.Text("The name that players see instead.", default=None),
        "reveal": fields.Flag("Stop hiding when their turn first comes."),
        "event": fields.Flag("A row such as a lair, which is not a creature."),
        "ref": fields.Text("Another program's own key for them.", default=None, longest=200),
    }


def entry_fields() -> dict[str, Field[Any]]:
    """Return the fields of an entry: the arguments of `add`."""
    return host_fields() | {
        "number": fields.Whole("How many, with numbered names.", default=1, low=1, high=500),
        "stats": stats_field(),
    }


def change_fields() -> dict[str, Field[Any]]:
    """Return the host fields and stats with none required and none filled in."""
    changes = host_fields() | {"stats": stats_field()}
    for field in changes.values():
        field.required, field.load_default = False, missing
    changes["pc"].allow_none = False
    return changes


def entries_field(description: str, default: Any = missing) -> Field[Any]:
    entry = Nested(Schema.from_dict(entry_fields(), name="Entry"))
    return fields.ListOf(description, entry, default=default, most=MOST_COMBATANTS)


def stats_field() -> Field[Any]:
    return Dict(**fields.described("Stats that rules declare, by name.", dict))


def load_stats(stats: Mapping[str, Any], catalog: Catalog) -> dict[str, Any]:
    """Check stats against the rules that declare them. None passes, and stands for no value."""
    loaded: dict[str, Any] = {}
    faults: dict[str, Any] = {}
    for name, value in stats.items():
        field = catalog.stat_field(name)
        if field is None:
            faults[name] = [f"No rule has this stat{did_you_mean(name, catalog.stat_fields())}"]
            break
        try:
            loaded[name] = None if value is None else field.deserialize(value)
        except ValidationError as error:
            faults[name] = error.messages
    if faults:
        raise ValidationError(faults)
    return loaded


def with_checked_stats(entry: Mapping[str, Any], catalog: Catalog) -> dict[str, Any]:
    """Return a command's entry with its stats loaded, or refuse the command."""
    try:
        return {**entry, "stats": load_stats(entry.get("stats", {}), catalog)}
    except ValidationError as error:
        raise malformed(error) from None


def malformed(error: ValidationError) -> Malformed:
    return Malformed(" ".join(describe_faults(error.messages)[:5]))


def describe_faults(messages: Any, path: str = "") -> list[str]:
    """Flatten marshmallow's nested messages into sentences that name their field."""
    if isinstance(messages, dict):
        return [
            sentence
            for key, inner in messages.items()
            for sentence in describe_faults(
                inner, path if key == "_schema" else f"{path}.{str(key)[:40]}".lstrip(".")
            )
        ]
    if isinstance(messages, list):
        return [sentence for inner in messages for sentence in describe_faults(inner, path)]
    return [f"`{path}`: {messages}" if path else str(messages)]
