"""Declaring commands."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from marshmallow import Schema
from marshmallow.fields import Field

from tablerules.api.seats import Role

Handler = TypeVar("Handler", bound=Callable[..., object])


@dataclass(frozen=True)
class Command:
    """What a decorated method declares."""

    verb: str
    method: str
    description: str
    arguments: dict[str, Field[Any]]
    roles: tuple[Role, ...]

    @cached_property
    def schema(self) -> Schema:
        # An argument such as `with_` is sent as `with`, which Python cannot name.
        for name, field in self.arguments.items():
            field.data_key = name.rstrip("_")
        return Schema.from_dict(dict(self.arguments))()


def command(**arguments: Field[Any]) -> Callable[[Handler], Handler]:
    """Make a method the GM's command `RULE.METHOD`, described by its docstring's first paragraph.

    It is called with the loaded arguments, and may return a JSON mapping for the sender.
    `dig_deep` is sent as `dig-deep`, and an argument `with_` as `with`.
    """
    return declare(arguments, "gm")


def player_command(**arguments: Field[Any]) -> Callable[[Handler], Handler]:
    """Like `command`, but a player may send it too, with `who` as their own combatant."""
    return declare(arguments, "gm", "player")


def declare(arguments: dict[str, Field[Any]], *roles: Role) -> Callable[[Handler], Handler]:
    def mark(method: Handler) -> Handler:
        verb = method.__name__.rstrip("_").replace("_", "-")
        declared = Command(verb, method.__name__, summary_of(method), arguments, roles)
        vars(method)["command"] = declared
        return method

    return mark


def commands_of(owner: type) -> list[Command]:
    """Return the commands that a class declares or inherits."""
    methods = inspect.getmembers(owner, inspect.isfunction)
    return [vars(method)["command"] for _, method in methods if "command" in vars(method)]


def summary_of(documented: object) -> str:
    """Return the first paragraph of a docstring, on one line."""
    return " ".join((documented.__doc__ or "").strip().split("\n\n")[0].split())
