"""marshmallow fields that read values as people type them.

Each takes its description first: help, forms and reference pages are made from it. A field is
required unless it has a `default`, which may be None.
"""

import re
from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, ValidationError, fields, missing, validate

from tablerules.api.errors import did_you_mean

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef]")
_MINUS_SIGNS = str.maketrans({"−": "-", "–": "-", " ": None, "\u00a0": None})


def described(description: str, default: Any = missing, **metadata: Any) -> dict[str, Any]:
    """Return the keyword arguments that give any marshmallow field a description and default."""
    presence = {"required": True} if default is missing else {"load_default": default}
    return {"metadata": {"description": description, **metadata}, **presence}


def slug(text: str) -> str:
    """Spell `Card Initiative` or `card_initiative` as `card-initiative`."""
    return "-".join(text.casefold().replace("_", " ").split())


def _between(low: float, high: float) -> validate.Range:
    return validate.Range(low, high, error="Must be from {min} to {max}, not {input}.")


def _signed(value: Any) -> Any:
    return value.translate(_MINUS_SIGNS) if isinstance(value, str) else value


class Whole(fields.Integer):
    """A whole number. `"+3"` and `"−1"` are read; `2.9` is refused and never rounded."""

    def __init__(
        self, description: str, *, default: Any = missing, low: int = -9999, high: int = 9999
    ) -> None:
        super().__init__(validate=_between(low, high), **described(description, default))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        try:
            number = float(_signed(value))
        except (TypeError, ValueError, OverflowError):
            number = float("nan")
        if isinstance(value, bool) or not number.is_integer():
            raise ValidationError(f"Must be a whole number, not `{str(value)[:40]}`.")
        return int(number)


class Number(fields.Float):
    """A number that may have a fraction."""

    def __init__(
        self, description: str, *, default: Any = missing, low: float = 0, high: float = 9999
    ) -> None:
        super().__init__(validate=_between(low, high), **described(description, default))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        return super()._deserialize(_signed(value), *args, **kwargs)


class Flag(fields.Boolean):
    """On or off; also yes/no and true/false, in any letter case."""

    def __init__(self, description: str, *, default: Any = False) -> None:
        super().__init__(**described(description, default))
        self.error_messages["invalid"] = "Must be `on` or `off`."

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        word = value.strip().casefold() if isinstance(value, str) else value
        return super()._deserialize(word, *args, **kwargs)


class Text(fields.String):
    """One line of text, trimmed. A number is taken as its digits."""

    def __init__(self, description: str, *, default: Any = missing, longest: int = 100) -> None:
        length = validate.Length(1, longest, error="Must be {min} to {max} characters long.")
        super().__init__(validate=length, **described(description, default))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValidationError("Must be text.")
        return " ".join(_UNPRINTABLE.sub(" ", str(value)).split())


class OneOf(fields.String):
    """One of a few lower-case, hyphenated words, however it is capitalised or spaced."""

    def __init__(self, description: str, words: Iterable[str], *, default: Any = missing) -> None:
        self.words = list(words)
        super().__init__(**described(description, default, enum=self.words))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        word = slug(str(value))
        if word not in self.words:
            allowed = ", ".join(f"`{each}`" for each in self.words)
            hint = did_you_mean(word, self.words)
            raise ValidationError(f"Must be one of {allowed}, not `{word[:40]}`{hint}")
        return word


class ListOf(fields.List[Any]):
    """A list of `item`, whose length is checked before its items are."""

    def __init__(
        self, description: str, item: fields.Field[Any], *, default: Any = missing, most: int = 500
    ) -> None:
        self.most = most
        super().__init__(item, **described(description, default, maxItems=most))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list) and len(value) > self.most:
            raise ValidationError(f"Must have at most {self.most} items.")
        return super()._deserialize(value, *args, **kwargs)


class Who(Text):
    """A combatant's id or unique name, as a command's argument. The command gets a `Combatant`."""

    def __init__(self, description: str = "The combatant.", *, default: Any = missing) -> None:
        super().__init__(description, default=default)
        self.metadata = {**self.metadata, "format": "combatant"}


class Rows(ListOf):
    """An option that names a YAML or CSV file of rows, or a shipped deck, or lists the rows.

    The host reads the file, so the rule gets a list of what `row` loads.
    """

    def __init__(self, description: str, row: type[Schema], *, shipped: str | None = None) -> None:
        super().__init__(description, fields.Nested(row), default=None, most=5000)
        self.row = row
        self.shipped = shipped
        """The name of the shipped deck to use when the ruleset gives none."""
