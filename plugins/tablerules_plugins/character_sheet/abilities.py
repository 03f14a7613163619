"""Ability scores, their modifiers, and telling one from the other."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from marshmallow import ValidationError

from tablerules import Cell
from tablerules_plugins.character_sheet.numbers import SheetNumber, typed

_FULL_NAMES = {"dex": "dexterity", "int": "intelligence", "wis": "wisdom"}
ABILITIES = tuple(_FULL_NAMES)
_HIGHEST_USUAL_MOD = 5
_CLEARLY_A_SCORE = 8
_SIGNED = re.compile(r"[+-] ?\d+")
_SCORE_FIRST = re.compile(r"(?P<score>\d+) ?(?:[(/\[] ?| (?=[+-]))(?P<mod>[+-]? ?\d+) ?[)\]]?")
_MOD_FIRST = re.compile(r"(?P<mod>[+-] ?\d+) ?[(/\[] ?(?P<score>\d+) ?[)\]]?")


def ability_mod(stats: Mapping[str, Any], ability: str) -> int | None:
    """Return the modifier for `dex`, `int` or `wis`, or None if the sheet does not say."""
    score: int | None = stats.get(ability)
    given: int | None = stats.get(f"{ability}_mod")
    return modifier_of(score) if given is None and score is not None else given


def modifier_of(score: int) -> int:
    return (score - 10) // 2


class Score(SheetNumber):
    """`16` or `16 (+3)`."""

    def __init__(self, ability: str) -> None:
        full = _FULL_NAMES[ability]
        headings = (f"{ability} score", f"{full} score", ability, full)
        super().__init__(f"{ability.title()} score.", headings, low=0, high=200)
        self.ability = ability

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        text = typed(value)
        if _SIGNED.fullmatch(text):
            raise ValidationError(f"`{text}` is a modifier; give it as `{self.ability}_mod`.")
        if both := _SCORE_FIRST.fullmatch(text) or _MOD_FIRST.fullmatch(text):
            value, right = int(both["score"]), modifier_of(int(both["score"]))
            if int(both["mod"].replace(" ", "")) != right:
                raise ValidationError(f"`{text}` disagrees with itself: {value} gives {right:+}.")
        return super()._deserialize(value, *args, **kwargs)

    def read_cells(self, cells: Sequence[Cell]) -> None:
        has_scores = any(_is_clear_score(cell.value) for cell in cells)
        has_mods = any(_SIGNED.fullmatch(typed(cell.value)) for cell in cells)
        for cell in cells:
            text = typed(cell.value)
            number = _plain_number(text)
            if _SIGNED.fullmatch(text):
                cell.stat = f"{self.ability}_mod"
            elif "score" in cell.heading or f"{self.ability}_mod" in cell.row or number is None:
                continue
            elif has_mods and not has_scores and not self._row_has_scores(cell):
                cell.stat = f"{self.ability}_mod"
                cell.warning = self._doubt(number, "was read as a modifier, like others beside it")
            elif number <= _HIGHEST_USUAL_MOD:
                self._read_small(cell, number, has_scores=has_scores)

    def _read_small(self, cell: Cell, number: int, *, has_scores: bool) -> None:
        row_has_scores = self._row_has_scores(cell)
        if not (has_scores or row_has_scores):
            cell.fault = self._doubt(number, "may be a score or a modifier")
        elif not row_has_scores or self.ability == "dex":
            # Beasts often have an Int of 2, but hardly anything has such a Dex.
            cell.warning = self._doubt(number, "was read as a score, but may be a modifier")

    def _row_has_scores(self, cell: Cell) -> bool:
        return any(_is_clear_score(cell.row.get(each)) for each in ABILITIES)

    def _doubt(self, number: int, what: str) -> str:
        name = self.ability.title()
        return (
            f"{name} {number} {what}. For a modifier write `+{number}`, or call it `{name} Mod`;"
            f" for a score write `{number} ({modifier_of(number):+})`, or call it `{name} Score`."
        )


class Modifier(SheetNumber):
    def __init__(self, ability: str) -> None:
        names, words = (ability, _FULL_NAMES[ability]), ("mod", "modifier", "bonus")
        headings = [f"{name} {word}" for word in words for name in names]
        super().__init__(f"{ability.title()} modifier.", headings, low=-50, high=100)
        self.ability = ability

    def doubts(self, stats: Mapping[str, Any]) -> Iterable[str]:
        name, score, mod = (
            self.ability.title(),
            stats.get(self.ability),
            stats[self.ability + "_mod"],
        )
        if score is not None and modifier_of(score) != mod:
            yield f"{name} {score} gives {modifier_of(score):+}, but the given {mod:+} is used."
        elif score is None and mod > 2 * _HIGHEST_USUAL_MOD:
            yield f"a {name} modifier of {mod:+} looks like a score; if so, use `{self.ability}`."


def _plain_number(text: str) -> int | None:
    match = re.fullmatch(r"(\d+)(?:[.,]0+)?", text)
    return int(match[1]) if match else None


def _is_clear_score(value: Any) -> bool:
    text = typed(value)
    return bool(_SCORE_FIRST.fullmatch(text)) or (_plain_number(text) or 0) >= _CLEARLY_A_SCORE
