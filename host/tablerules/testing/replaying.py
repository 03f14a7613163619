"""Playing recorded moves again: as they were, with restarts, and backwards."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

from tablerules.api.errors import CommandError
from tablerules.testing.leaks import signs_of_a_hidden_arrival
from tablerules.testing.sitting import GM, PLAYERS, Moment, Move, Sitting, first_difference

_OUTSIDE_THE_GAME = ("rev", "log", "can_undo", "can_redo", "played_at")
_KEEP_IT_IN_STATE = "Keep all that changes in `self.state`."
_UNDO = Move(GM, "undo", {})
_LURKER = Move(GM, "add", {"name": "Lurker", "hidden": True})

Sit = Callable[[], Sitting]


def replay(moments: list[Moment], sit: Sit) -> dict[str, str]:
    """Return the first fault that playing again shows in each part of the check."""
    faults: dict[str, str] = {}
    with closing(sit()) as sitting:
        if fault := _repeat(sitting, moments, restart=False):
            # The rest compare with the first play, so they would only fail in the same way.
            return {"seed": f"{fault}. Use only `self.chance`, and no clock or global variable."}
        for part, fault in _walk_back(sitting, moments):
            faults.setdefault(part, fault)
    with closing(sit()) as sitting:
        if fault := _repeat(sitting, moments, restart=True):
            faults["saving"] = f"{fault}. {_KEEP_IT_IN_STATE}"
    return faults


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


def _walk_back(sitting: Sitting, moments: list[Moment]) -> Iterator[tuple[str, str]]:
    """Undo move after move. At each moment, also see whether a hidden arrival would show."""
    # The players' seats outlast undo, so it stops short of their joining.
    for before, after in reversed(list(pairwise(moments[len(PLAYERS) - 1 :]))):
        try:
            sitting.send(_UNDO)
            undone = sitting.look(_UNDO, before.result)
            if change := _change(before, undone, _OUTSIDE_THE_GAME):
                yield "undo", f"after undoing {after.move}, {change}. {_KEEP_IT_IN_STATE}"
                return
            for sign in signs_of_a_hidden_arrival(undone, _try_out(sitting, _LURKER)):
                yield "secrets", f"just after {before.move}, {sign}"
            # Someone who is added again gets a new id.
            if after.move.command != "add" and (
                change := _change(after, _try_out(sitting, after.move), _OUTSIDE_THE_GAME)
            ):
                yield "undo", f"on repeating {after.move}, {change}. {_KEEP_IT_IN_STATE}"
        except (CommandError, AssertionError) as error:
            yield "undo", f"going back over {after.move} failed: {error}"
            return


def _try_out(sitting: Sitting, move: Move) -> Moment:
    moment = sitting.look(move, sitting.send(move))
    sitting.send(_UNDO)
    return moment


def _change(was: Moment, now: Moment, ignored: tuple[str, ...]) -> str | None:
    def comparable(moment: Moment) -> dict[str, Any]:
        views = {seat: view | dict.fromkeys(ignored) for seat, view in moment.views.items()}
        return views | {"the result": moment.result, "the saved game": moment.saved}

    return first_difference(comparable(was), comparable(now))
