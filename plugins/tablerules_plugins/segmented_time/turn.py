"""One combatant's own round, and the count on which each thing that they do in it falls."""

from dataclasses import dataclass, field
from math import floor
from typing import Literal

# Shares of a round are floats, so that they can be saved; this absorbs their rounding.
SLACK = 1e-9

CARRIED = "carried/"
"""Begins the part of a slot that was carried over, to tell it from the new turn's."""

Doing = Literal["attack", "move", "casting", "spell"]


def counts_in(share: float, length: int) -> int:
    """Return how many counts a share of a round takes. Halves round up."""
    return floor(share * length + 0.5 + SLACK)


@dataclass
class Step:
    """What one combatant does in one slot. In a `spell` step, what was being cast goes off."""

    part: str
    doing: Doing
    label: str
    count: int
    """On the turn's own scale: below 1, it falls in the round after the one the turn began in."""
    share: float
    """How much of the turn has gone by or, for a move, will have on arrival."""
    attack: int = 0
    """Which attack this is, from 0."""
    status: Literal["due", "begun", "done", "lost"] = "due"
    moved: float = 0

    @property
    def kind(self) -> str:
        """Its slot's kind."""
        return "spell" if self.doing == "casting" else self.doing

    @property
    def is_open(self) -> bool:
        return self.status in ("due", "begun")


@dataclass
class Turn:
    part: str
    """The part of the slot that it begins with."""
    start: int
    length: int
    attacks: int
    spread: bool
    steps: list[Step] = field(default_factory=list)
    carried: bool = False
    """Whether it began in the round before this one."""

    @property
    def spell(self) -> Step | None:
        """The step in which a spell is still to go off."""
        return next((step for step in self.steps if step.doing == "spell" and step.is_open), None)

    @property
    def open_attacks(self) -> list[Step]:
        return [step for step in self.steps if step.doing == "attack" and step.is_open]

    @property
    def overflow(self) -> list[Step]:
        """The steps that fall in the next round."""
        return [s for s in self.steps if not self.carried and s.count < 1 and s.status == "due"]

    def count_at(self, share: float) -> int:
        return self.start - counts_in(share, self.length) if self.spread else self.start

    def in_round(self, count: int, length: int) -> int:
        """Return where one of the turn's counts falls in this round, which is `length` long."""
        if not self.carried:
            return count
        return max(1, length - counts_in(-count / self.length, length))

    def from_round(self, count: int, length: int) -> int:
        """Return which of the turn's counts one of this round's is: the reverse of `in_round`."""
        return -counts_in(1 - count / length, self.length) if self.carried else count

    def plan_attacks(self, first: int = 0, arrival: float = 0) -> list[int]:
        """Replace the open attacks with those from `first` on, and return any that are lost."""
        self._drop_open_attacks()
        n = self.attacks
        lost = [k for k in range(first, n) if arrival > min((k + 1) / n + SLACK, 1 - SLACK)]
        kept = range(first + len(lost), n)
        for k in kept if self.spread else kept[:1]:
            share = max(k / n, arrival)
            label = "Attack" if n == 1 else f"Attack {k + 1}"
            if not self.spread and len(kept) > 1:
                label = f"{len(kept)} attacks"
            part = self._free_part(f"{self.part}/attack-{k + 1}" if k else self.part)
            self.steps.append(Step(part, "attack", label, self.count_at(share), share, k))
        return lost

    def move(self, step: Step, share: float, label: str) -> list[int]:
        """Turn the current step into a move, or a longer one, and return the attacks it costs."""
        attacks = self.open_attacks
        step.doing, step.label, step.share = "move", label, step.share + share
        return self.plan_attacks(attacks[0].attack, step.share) if attacks else []

    def cast(self, spell: str, *, instant: bool) -> Step:
        """Put a spell in place of the open attacks, and return the step in which it goes off."""
        casting = self.open_attacks[0]
        casting.doing, casting.label = "casting", f"Casting {spell}"
        self._drop_open_attacks()
        # The last event before a count is the last one on the count above it.
        count = casting.count if instant else min(casting.count, self.start - self.length + 1)
        self.steps.append(Step(f"{self.part}/spell", "spell", spell, count, casting.share))
        return self.steps[-1]

    def stop(self) -> None:
        """Lose whatever is still to come, and any spell that has not gone off."""
        for step in self.steps:
            if step.status == "due" or (step.doing == "spell" and step.is_open):
                step.status = "lost"

    def carry_over(self) -> bool:
        """Keep what falls in the next round, and return whether there is anything."""
        self.steps = self.overflow
        self.part, self.carried = CARRIED + self.part, True
        for step in self.steps:
            step.part = CARRIED + step.part
        return bool(self.steps)

    def _drop_open_attacks(self) -> None:
        self.steps = [step for step in self.steps if not (step.doing == "attack" and step.is_open)]

    def _free_part(self, part: str) -> str:
        """An attack whose slot became a move needs another, since each part is played once."""
        while any(step.part == part for step in self.steps):
            part += "+"
        return part
