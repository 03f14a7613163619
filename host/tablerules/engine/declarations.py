"""What a rule's class declares, and the slips in it that would otherwise pass in silence."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from marshmallow.fields import Field

from tablerules.api.commands import commands_of
from tablerules.api.hooks import PROJECT, HostHooks
from tablerules.api.rule import Rule

_NEARLY_THE_SAME = 0.9


def hooks_offered(specs: type | None) -> dict[str, Callable[..., Any]]:
    """Return the `@hookspec` methods of a class, in the order they are written."""
    members = (item for base in (specs or object).__mro__ for item in vars(base).items())
    return {name: member for name, member in members if hasattr(member, f"{PROJECT}_spec")}


def hooks_implemented(rule: type[Rule[Any]]) -> list[str]:
    """Return the names of a rule's `@hook` methods, inherited ones included."""
    methods = inspect.getmembers(rule, inspect.isfunction)
    return [name for name, method in methods if hasattr(method, f"{PROJECT}_impl")]


def slips_in(rule: type[Rule[Any]]) -> Iterator[str]:
    """Yield, as the end of a sentence about the rule, each attribute of the wrong shape."""
    for attribute in ("needs", "provides"):
        words = getattr(rule, attribute)
        if not (isinstance(words, tuple | list) and all(isinstance(word, str) for word in words)):
            yield f'must give `{attribute}` as a tuple of names, such as `("one",)`.'
    for attribute in ("option_fields", "stat_fields"):
        fields = getattr(rule, attribute)
        if not (isinstance(fields, Mapping) and _are_fields(fields.values())):
            yield f"must give `{attribute}` as a mapping from names to `tablerules.fields`."
    for declared in commands_of(rule):
        if not _are_fields(declared.arguments.values()):
            yield f"must give the arguments of `{declared.verb}` as `tablerules.fields`."
    try:
        (rule.state_type or object)()
    except Exception as error:
        yield f"must have a default for everything in its state: {error}"


def unmarked_hooks(rule: type[Rule[Any]], needed: Iterable[type[Rule[Any]]]) -> Iterator[str]:
    """Like `slips_in`, for methods that were meant as hooks. pluggy sees only the marked ones."""
    offers = [HostHooks, *(other.hookspecs for other in needed)]
    hooks = [name for specs in offers for name in hooks_offered(specs)]
    marked = {*hooks_implemented(rule), *(declared.method for declared in commands_of(rule))}
    for name, _ in inspect.getmembers(rule, inspect.isfunction):
        if name not in marked and not name.startswith("_"):
            for meant in get_close_matches(name, hooks, n=1, cutoff=_NEARLY_THE_SAME):
                yield (
                    f"has a method `{name}` without `@hook`. If it is the hook `{meant}`, mark it"
                    " and spell it so; if not, rename it."
                )


def _are_fields(values: Iterable[object]) -> bool:
    return all(isinstance(value, Field) for value in values)
