"""Looking through a record of play for anything that reached a seat that should not have it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from msgspec import json

from tablerules.testing.guessing import strings_in
from tablerules.testing.improvising import TELLTALE
from tablerules.testing.sitting import GM, WATCHER, Moment, Move, first_difference, widgets_in

# Shorter text, such as a card's code or a number, turns up by chance.
_SHORTEST_SECRET = 5
_NOT_A_SIGN = {"rev": None}


def find_leaks(moments: list[Moment], refusals: Iterable[tuple[Move, str]]) -> Iterator[str]:
    everyone = [who for moment in moments for who in moment.views[GM]["combatants"]]
    # A rule may reveal someone, and from then on they are no secret.
    seen = {who["id"] for who in everyone if not who["hidden"]}
    named = {who["name"] for who in everyone if not (who["hidden"] or who["alias"])}
    names = {who["name"] for who in everyone if TELLTALE in who["name"]} - named
    groups = {who["group"] for who in everyone} - {w["group"] for w in everyone if w["id"] in seen}
    marks = ({who["id"] for who in everyone} - seen) | names | (groups - {None})

    def marked(value: Any) -> Iterator[str]:
        written = _as_json(value)
        for mark in sorted(mark for mark in marks if mark in written):
            yield next((text for text in strings_in(value) if mark in text), mark)

    advice = 'of a hidden or disguised combatant; write f"{who}", never who.name or who.id'
    for move, message in refusals:
        if move.seat != GM and any(marked(message)):
            yield f"{move} was refused with {message!r}, which tells {advice}"
    for before, after in pairwise(moments):
        for seat, view in after.views.items():
            told = [view, after.result if after.move.seat == seat else None]
            for text in marked(told) if seat != GM else ():
                yield f"after {after.move}, {seat} read {text!r}, which tells {advice}"
        yield from signs_of_a_hidden_arrival(before, after)
        yield from _private_text_made_public(before, after)


def signs_of_a_hidden_arrival(before: Moment, after: Moment) -> Iterator[str]:
    if after.move.command == "add" and after.move.args.get("hidden"):
        for seat in sorted(before.views.keys() - {GM}):
            was, now = (moment.views[seat] | _NOT_A_SIGN for moment in (before, after))
            if change := first_difference(was, now):
                yield f"{seat} can tell that someone hidden arrived: {change}"


def _private_text_made_public(before: Moment, after: Moment) -> Iterator[str]:
    """Find what was put in a private widget and, by the same move, told to everyone."""
    public, known = after.views[WATCHER], _as_json(before.views[GM])
    shown = {(on, key) for on, key, _ in widgets_in(public)}
    in_sight = {None, *(who["id"] for who in public["combatants"])}
    names = _as_json([[who["name"], who["id"]] for who in public["combatants"]])
    told = _as_json(public)
    for on, key, widget in widgets_in(after.views[GM]):
        if on in in_sight and (on, key) not in shown and widget["type"] in ("cards", "text"):
            new = [
                text
                for text in (_as_json(secret)[1:-1] for secret in _secrets_in(widget["value"]))
                if len(text) >= _SHORTEST_SECRET and text not in known and text not in names
            ]
            if new and all(text in told for text in new):
                yield f"after {after.move}, everyone read {new[0]!r}, from the private `{key}`"


def _secrets_in(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        yield from strings_in(item.get("title", item) if isinstance(item, dict) else item)


def _as_json(value: Any) -> str:
    return json.encode(value).decode()
