"""Telling rules what they missed while they were off, suspended or not installed."""

from msgspec import structs

from tablerules.api.state import Compartment, Era, GameState
from tablerules.engine import flow
from tablerules.engine.rulebook import Rulebook


def is_behind(book: Rulebook, game: GameState) -> bool:
    return game.running != book.names or game.running_under != game.ruleset


def catch_up(book: Rulebook, before: Era) -> None:
    """Bring the running rules up to date. `before` is the era as the command began."""
    game = book.table.game
    for name in game.running:
        if name not in book.rules:
            game.compartments.setdefault(name, Compartment()).left_in = before
    left_in = {}
    for name in book.names:
        if name not in game.running:
            compartment = game.compartments.setdefault(name, Compartment())
            left_in[name] = compartment.left_in or structs.replace(game.era, session=0)
            compartment.left_in = None
    game.running, game.running_under = book.names, game.ruleset

    for hook, count in (
        ("fight_ended", "fights_ended"),
        ("order_expired", "orders_expired"),
        ("session_started", "session"),
    ):
        for rule, call in book.implementers(hook):
            if getattr(left_in.get(rule.name, game.era), count) != getattr(game.era, count):
                call()
    book.table.host_hooks.rules_changed()
    book.table.turns.replan()
    flow.settle(book)
    flow.pause_or_begin(book.table)
