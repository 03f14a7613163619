"""The grammar of dice notation. It is imported when first needed, since lark is slow to load."""

from dataclasses import replace
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from tablerules import Malformed
from tablerules_plugins.dice.expression import Expression, Number, Pool

MOST_SIDES = 1000

_GRAMMAR = r"""
?sum: product
    | "+" product
    | _MINUS product      -> negative
    | sum "+" product     -> add
    | sum _MINUS product  -> subtract
?product: tagged
    | product _TIMES tagged -> multiply
    | product "/" tagged    -> divide
?tagged: atom | atom TAG
?atom: WHOLE -> number
    | DICE [KEEP] -> pool
    | "(" sum ")"

DICE.2: /[0-9]*[dD]([0-9]+|%)/
KEEP: /([kK][hHlL]?|[dD][hHlL])[0-9]*/
WHOLE: /[0-9]+/
TAG: /\[\w[\w '-]{0,29}\]/
_MINUS: /[-−–]/
_TIMES: /[*xX×]/
%ignore " "
"""


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def number(self, digits: str) -> Expression:
        return Expression((Number(int(digits)),))

    def pool(self, dice: str, keeping: str | None) -> Expression:
        how_many, size = dice.lower().split("d")
        count, sides = int(how_many or 1), 100 if size == "%" else int(size)
        if not count or not 1 <= sides <= MOST_SIDES:
            raise Malformed(f"`{dice}` must be at least one die, of 1 to {MOST_SIDES} sides.")
        if keeping is None:
            return Expression((Pool(count, sides),))
        word = keeping.lower().rstrip("0123456789")
        number = int(keeping[len(word) :] or 1)
        keep = number if word.startswith("k") else count - number
        if not 1 <= keep <= count:
            raise Malformed(f"`{dice}{keeping}` must keep from 1 to {count} dice.")
        return Expression((Pool(count, sides, keep, word in ("k", "kh", "dl")),))

    def tagged(self, inner: Expression, tag: str) -> Expression:
        return Expression(tuple(replace(t, tag=t.tag or tag[1:-1]) for t in inner.terms))

    def sum(self, inner: Expression) -> Expression:
        return inner

    def negative(self, inner: Expression) -> Expression:
        return Expression(tuple(replace(term, sign=-term.sign) for term in inner.terms))

    def add(self, left: Expression, right: Expression) -> Expression:
        return left + right

    def subtract(self, left: Expression, right: Expression) -> Expression:
        return left + self.negative(right)

    def multiply(self, left: Expression, right: Expression) -> Expression:
        if times := _factor(left):
            return right.scaled(times)
        if times := _factor(right):
            return left.scaled(times)
        raise Malformed("Multiply only by a whole number above 0, as in `2 * (1d6+1)`.")

    def divide(self, left: Expression, right: Expression) -> Expression:
        if over := _factor(right):
            return left.scaled(over=over)
        raise Malformed("Divide only by a whole number above 0, as in `8d6 / 2`.")


def _factor(expression: Expression) -> int | None:
    match expression.terms:
        case (Number(value, sign=1),):
            return value
    return None


_parser: Any = Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


def read(notation: str) -> Expression:
    try:
        expression: Expression = _parser.parse(notation)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        fault = "ends too soon" if ended else f"goes wrong at `{notation[error.pos_in_stream :]}`"
        raise Malformed(f"`{notation}` {fault}. Write dice like `2d6+3` or `4d6kh3`.") from None
    return expression
