"""A sum of numbers and dice: writing it, rolling it and working out its odds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tablerules import Chance

if TYPE_CHECKING:
    from icepool import Die


@dataclass(frozen=True)
class Roll:
    total: int
    formula: str
    working: str
    """The formula with what each die showed: `2d6 (3, 5) + 1`."""

    @property
    def text(self) -> str:
        return f"{self.working} = {self.total}"


@dataclass(frozen=True, kw_only=True)
class Term:
    """One part of a sum. Its methods leave the sign and the tag to the `Expression`."""

    sign: int = 1
    tag: str = ""
    """Such as `fire`."""

    @property
    def bounds(self) -> tuple[int, int]:
        raise NotImplementedError

    def roll(self, chance: Chance) -> tuple[int, str]:
        """Return the value, and the working."""
        raise NotImplementedError

    def odds(self) -> "Die[int] | int":
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Term):
    value: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, chance: Chance) -> tuple[int, str]:
        return self.value, str(self)

    def odds(self) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Pool(Term):
    """Dice of one size, of which the highest or lowest `keep` may be all that count."""

    count: int
    sides: int
    keep: int | None = None
    keeps_highest: bool = True

    @property
    def kept(self) -> int:
        return self.keep or self.count

    @property
    def bounds(self) -> tuple[int, int]:
        return self.kept, self.kept * self.sides

    def roll(self, chance: Chance) -> tuple[int, str]:
        faces = [chance.number(1, self.sides) for _ in range(self.count)]
        ranked = sorted(faces, reverse=self.keeps_highest)
        dropped = ranked[self.kept :]
        for face in dropped:
            faces.remove(face)
        left_out = f"; dropped {_listed(dropped)}" if dropped else ""
        return sum(faces), f"{self} ({_listed(faces)}{left_out})"

    def odds(self) -> "Die[int]":
        from icepool import d

        pool = d(self.sides).pool(self.count)
        return (pool.highest if self.keeps_highest else pool.lowest)(self.kept).sum()

    def __str__(self) -> str:
        keeping = f"k{'h' if self.keeps_highest else 'l'}{self.keep}" if self.keep else ""
        return f"{self.count}d{self.sides}{keeping}"


@dataclass(frozen=True)
class Scaled(Term):
    """A sum multiplied by a whole number, or divided by one and rounded down."""

    inner: "Expression"
    times: int = 1
    over: int = 1

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = self.inner.bounds
        return low * self.times // self.over, high * self.times // self.over

    def roll(self, chance: Chance) -> tuple[int, str]:
        rolled = self.inner.roll(chance)
        return rolled.total * self.times // self.over, self._around(rolled.working)

    def odds(self) -> "Die[int]":
        return self.inner.odds() * self.times // self.over

    def _around(self, inner: str) -> str:
        return f"{self.times} × ({inner})" if self.over == 1 else f"({inner}) / {self.over}"

    def __str__(self) -> str:
        return self._around(str(self.inner))


@dataclass(frozen=True)
class Expression:
    """What `parse` returns. `str()` gives notation, and `+` joins two."""

    terms: tuple[Term, ...] = ()

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals."""
        ends = [sorted(term.sign * end for end in term.bounds) for term in self.terms]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    @property
    def pools(self) -> list[Pool]:
        return [term for term in self.terms if isinstance(term, Pool) and term.sign > 0]

    @property
    def dice(self) -> "Expression":
        """The dice that are added. A die that is taken away is a penalty, and so a modifier."""
        return Expression(tuple(self.pools))

    @property
    def modifiers(self) -> "Expression":
        pools = self.pools
        return Expression(tuple(term for term in self.terms if term not in pools))

    def roll(self, chance: Chance) -> Roll:
        rolled = [term.roll(chance) for term in self.terms]
        total = sum(term.sign * value for term, (value, _) in zip(self.terms, rolled, strict=True))
        return Roll(total, str(self), self._joined(working for _, working in rolled))

    def odds(self) -> "Die[int]":
        """Return the exact distribution of the total."""
        from icepool import Die

        return sum((term.sign * term.odds() for term in self.terms), Die([0]))

    def maximised(self) -> "Expression":
        """Return the highest that the added dice can show: a number for each tag."""
        return Expression(tuple(Number(p.bounds[1], tag=p.tag) for p in self.pools)).merged()

    def repeated(self, times: int) -> "Expression":
        """Roll it all several times: `1d8 + 3` twice is `2d8 + 6`."""
        return Expression(self.terms * times).merged()

    def scaled(self, times: int = 1, over: int = 1) -> "Expression":
        """Roll it once, then multiply or divide."""
        return Expression((Scaled(self, times, over),)) if self.terms else self

    def merged(self) -> "Expression":
        """Add like terms together: `1d6 + 1 + 2d6 + 2` is `3d6 + 3`."""
        merged: dict[object, Term] = {}
        for index, term in enumerate(self.terms):
            like: object = index
            if isinstance(term, Number):
                like = replace(term, value=0)
                if isinstance(earlier := merged.get(like), Number):
                    term = replace(term, value=earlier.value + term.value)
            elif isinstance(term, Pool) and not term.keep:
                like = replace(term, count=0)
                if isinstance(earlier := merged.get(like), Pool):
                    term = replace(term, count=earlier.count + term.count)
            merged[like] = term
        return Expression(tuple(merged.values()))

    def _joined(self, texts: Iterable[str]) -> str:
        written = ""
        for term, text in zip(self.terms, texts, strict=True):
            plus, minus = (" + ", " - ") if written else ("", "-")
            written += (plus if term.sign > 0 else minus) + text + (term.tag and f"[{term.tag}]")
        return written or "0"

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.terms + other.terms)

    def __str__(self) -> str:
        return self._joined(map(str, self.terms))


def _listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))
