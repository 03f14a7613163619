"""Playing recorded moves again: as they were, with restarts, and backwards."""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from typing import Any

from tablerules.api.errors import CommandError
from tablerules.testing.sitting import GM, PLAYERS, Moment, Move, Sitting, first_difference

_OUTSIDE_THE_GAME = ("rev", "log", "can_undo", "can_redo", "played_at")

Sit = Callable[[], Sitting]


def replay(moments: list[Moment], sit: Sit) -> dict[str, str]:
    """Return the fault, if any, of each of the parts `seed`, `saving` and `undo`."""
    with closing(sit()) as sitting:
        if fault := _repeat(sitting, moments, restart=False):
            # The other two compare with the first play, so they would only fail in the same way.
            return {"seed": f"{fault}. Use only `self.chance`, and no clock or global variable."}
        undoing = _undo(sitting, moments)
    with closing(sit()) as sitting:
        saving = _repeat(sitting, moments, restart=True)
    faults = {"saving": saving, "undo": undoing}
    advice = "Keep all that changes in `self.state`."
    return {part: f"{fault}. {advice}" for part, fault in faults.items() if fault}


def _repeat(sitting: Sitting, moments: list[Moment], *, restart: bool) -> str | None:
    for moment in moments:
        try:
            result = sitting.send(moment.move)
            if restart:
                sitting.table.restart()
            change = _change(moment, sitting.look(moment.move, result), ("played_at",))
        except (CommandError, AssertionError) as error:
            change = f"it failed: {error}"
        if change:
            when = "with restarts" if restart else "played a second time"
            return f"{when}, at {moment.move}, {change}"
    return None


def _undo(sitting: Sitting, moments: list[Moment]) -> str | None:
    undo = Move(GM, "undo", {})
    # The players' seats outlast undo, so it stops short of their joining.
    for before, after in reversed(list(pairwise(moments[len(PLAYERS) - 1 :]))):
        try:
            sitting.send(undo)
            if change := _change(before, sitting.look(undo, before.result), _OUTSIDE_THE_GAME):
                return f"after undoing {after.move}, {change}"
            # Someone who is added again gets a new id.
            if after.move.command != "add":
                again = sitting.look(after.move, sitting.send(after.move))
                if change := _change(after, again, _OUTSIDE_THE_GAME):
                    return f"after undoing and repeating {after.move}, {change}"
                sitting.send(undo)
        except (CommandError, AssertionError) as error:
            return f"undoing and repeating {after.move} failed: {error}"
    return None


def _change(was: Moment, now: Moment, ignored: tuple[str, ...]) -> str | None:
    def comparable(moment: Moment) -> dict[str, Any]:
        views = {seat: view | dict.fromkeys(ignored) for seat, view in moment.views.items()}
        return views | {"the result": moment.result, "the saved game": moment.saved}

    return first_difference(comparable(was), comparable(now))
