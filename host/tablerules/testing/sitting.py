"""A test table with a GM, two players and a watcher, and the record of what was done at it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import json

from tablerules.testing.table import TestSeat, TestTable

GM, WATCHER = "the GM", "a watcher"
PLAYERS = ("Ada", "Bo")

View = dict[str, Any]


@dataclass(frozen=True)
class Move:
    seat: str
    command: str
    args: dict[str, Any]

    def __str__(self) -> str:
        return f"`{self.command}` {self.args} from {self.seat}"


@dataclass(frozen=True)
class Moment:
    """The table just after a move."""

    move: Move
    result: dict[str, Any]
    views: dict[str, View]
    saved: Any


class Sitting:
    def __init__(self, table: TestTable) -> None:
        self.table = table
        self.seats: dict[str, TestSeat] = {GM: table, WATCHER: table.watcher()}

    def send(self, move: Move) -> dict[str, Any]:
        result = self.seats[move.seat].do(move.command, **move.args)
        if move.command == "add" and (name := move.args["name"]) in PLAYERS:
            self.seats[name] = self.table.player(name)
        return result

    def look(self, move: Move, result: dict[str, Any]) -> Moment:
        views = {name: seat.view for name, seat in self.seats.items()}
        return Moment(move, result, views, json.decode(self.table.live.snapshot))

    def close(self) -> None:
        self.table.close()


def widgets_in(view: View) -> Iterator[tuple[str | None, str, dict[str, Any]]]:
    """Yield each widget with the id of the combatant or slot that it is on, and its key."""
    for row in (view, *view["combatants"], *view["order"]):
        for key, widget in row.get("widgets", {}).items():
            yield row.get("id") or row.get("slot"), key, widget


def first_difference(was: Any, now: Any, path: str = "") -> str | None:
    """Say where two JSON values first differ."""
    if was == now:
        return None
    if isinstance(was, list) and isinstance(now, list):
        was, now = dict(enumerate(was)), dict(enumerate(now))
    if isinstance(was, dict) and isinstance(now, dict):
        for key in was | now:
            if found := first_difference(was.get(key), now.get(key), f"{path}/{key}"):
                return found
    return f"{path.lstrip('/')} was {was!r:.200} and is {now!r:.200}"
