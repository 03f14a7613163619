"""Numbers as character sheets write them, under the headings that they go by."""

import re
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError

from tablerules import Cell, Column, fields

_TYPOGRAPHY = str.maketrans("−–—‐‑", "-----", "'’")
_LIKELY_A_ROLL = 10
_MOST_PHASES = 12


def typed(value: Any) -> str:
    """Return a value as plain, short, lower-case text."""
    return " ".join(str(value)[:100].translate(_TYPOGRAPHY).casefold().split())


class SheetNumber(fields.Whole, Column):
    """A whole number. `form` matches text that has more in it, with the number as its group."""

    def __init__(
        self, description: str, headings: Sequence[str] = (), *, form: str = "", **limits: int
    ) -> None:
        super().__init__(description, **limits)
        self.headings = headings
        self._form = form

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, str):
            value = typed(value)
            if self._form and (match := re.fullmatch(self._form, value)):
                value = re.sub("[,. ]", "", match[1])
            if re.search(r"\d \d", value):
                raise ValidationError(f"Must be one number, not `{value[:40]}`.")
            # Is `1.200` one and a bit, or twelve hundred? Only a `form` can say.
            value = re.sub(r"(?<=\d)[.,]0{1,2}$", "", value).replace(".000", ",000")
        return super()._deserialize(value, *args, **kwargs)


class Initiative(SheetNumber):
    def read_cells(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            text = typed(cell.value)
            vague = not re.search("mod|bonus", cell.heading)
            if vague and text.isdecimal() and int(text) > _LIKELY_A_ROLL:
                cell.warning = (
                    f"an initiative of {text} was read as a modifier, but looks like a roll."
                    f" If it is the modifier, write `+{text}` or call it `Initiative Bonus`."
                )


class Attacks(SheetNumber):
    def read_cells(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            # Many sheets list weapons and their bonuses under this heading.
            if isinstance(cell.value, list) or re.search(r"[a-z]{3}|\+", typed(cell.value)):
                cell.warning = f"`{str(cell.value)[:40]}` is not a number of attacks; ignored."
                cell.value = None


class Phases(SheetNumber):
    def read_cells(self, cells: Sequence[Cell]) -> None:
        """`Spd` is also short for a speed in feet, which no number of phases could be."""
        texts = [typed(cell.value) for cell in cells]
        numbers = [int(match[0]) for text in texts if (match := re.match(r"\d+", text))]
        if numbers and min(numbers) > _MOST_PHASES and not any(n % 5 for n in numbers):
            for cell in cells:
                cell.stat = "speed"
