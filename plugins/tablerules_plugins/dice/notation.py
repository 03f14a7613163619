"""Reading dice notation, within limits."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import Any

from marshmallow import ValidationError, missing

from tablerules import Malformed, fields
from tablerules_plugins.dice.expression import Expression

LONGEST = 200
MOST_DICE = 200
DEEPEST = 8
LARGEST_TOTAL = 10**9


def parse(notation: str) -> Expression:
    """Read notation such as `2d6+1d4-1` or `4d6kh3`, or raise `Malformed` with a sentence."""
    if not notation.strip():
        raise Malformed("There are no dice here. Write dice like `2d6+3`.")
    if len(notation) > LONGEST:
        raise Malformed(f"A roll can be at most {LONGEST} characters long.")
    return _parse(notation)


@lru_cache(maxsize=256)
def _parse(notation: str) -> Expression:
    # These are checked on the text, so that a refusal does not wait for the parser to load.
    untagged = re.sub(r"\[.*?]", "", notation)
    if sum(int(n or 1) for n in re.findall(r"([0-9]*)[dD][0-9%]", untagged)) > MOST_DICE:
        raise Malformed(f"A roll can have at most {MOST_DICE} dice.")
    if max(accumulate((c == "(") - (c == ")") for c in untagged), default=0) > DEEPEST:
        raise Malformed(f"Brackets can be at most {DEEPEST} deep.")

    from tablerules_plugins.dice.grammar import read

    expression = read(notation)
    if max(map(abs, expression.bounds)) > LARGEST_TOTAL:
        raise Malformed(f"A roll can come to at most {LARGEST_TOTAL:,}.")
    return expression


class Notation(fields.Text):
    """An option, stat or argument in dice notation. It loads as text that `parse` accepts."""

    def __init__(self, description: str, *, default: Any = missing) -> None:
        super().__init__(description, default=default, longest=LONGEST)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        notation = super()._deserialize(value, *args, **kwargs)
        try:
            parse(notation)
        except Malformed as error:
            raise ValidationError(str(error)) from None
        return notation
