"""What is wrong with a file, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from tablerules.loading.limits import MOST_PROBLEMS

_LONGEST = 600


@dataclass(frozen=True)
class Problem:
    source: str
    line: int | None
    message: str

    def __str__(self) -> str:
        where = self.source if self.line is None else f"{self.source}, line {self.line}"
        message = self.message if len(self.message) <= _LONGEST else f"{self.message[:_LONGEST]}…"
        return printable(f"{where}: {message}")


class LoadError(Exception):
    """A file cannot be used. It carries every fault that was found."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)

    @classmethod
    def at(cls, source: object, line: int | None, message: str) -> "LoadError":
        return cls([Problem(str(source), line, message)])


class PastLimit(LoadError):
    """A file is past a stated limit of size or nesting."""


class Report:
    """Gathers what is found while reading, so that the GM hears of it all at once."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.ignored: dict[str, None] = {}
        """The columns and keys that nothing read, in the order met."""
        self._warnings: dict[Problem, None] = {}

    def refuse(self, problem: Problem) -> None:
        self.problems.append(problem)
        if len(self.problems) >= MOST_PROBLEMS:
            enough = Problem(problem.source, None, f"reading stopped at {MOST_PROBLEMS} faults.")
            raise LoadError([*self._in_order(), enough])

    def warn(self, problem: Problem) -> None:
        self._warnings[problem] = None

    @property
    def warnings(self) -> list[str]:
        shown = [str(each) for each in list(self._warnings)[:MOST_PROBLEMS]]
        more = len(self._warnings) - len(shown)
        return [*shown, f"There are {more} more warnings."] if more else shown

    def raise_problems(self) -> None:
        if self.problems:
            raise LoadError(self._in_order())

    def _in_order(self) -> list[Problem]:
        return sorted(dict.fromkeys(self.problems), key=lambda p: (p.source, p.line or 0))


def printable(text: str) -> str:
    """Keep a file's own words from steering a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
