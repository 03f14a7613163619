"""The gate that every command passes: is this seat allowed, and what exactly does it ask?"""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from tablerules.api.combatants import Combatant
from tablerules.api.commands import Command
from tablerules.api.errors import Forbidden, Refused, TooLate, did_you_mean
from tablerules.api.fields import ListOf, Who
from tablerules.api.seats import Seat
from tablerules.api.state import GameState
from tablerules.engine.entries import malformed
from tablerules.engine.ids import Ids
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.sight import Sight


def may_send(seat: Seat, name: str, declared: Command, book: Rulebook) -> bool:
    if seat.role == "player" and name in book.ruleset.players_may:
        return "who" in declared.arguments
    return seat.role in declared.roles


def admit(
    name: str,
    declared: Command,
    args: Mapping[str, Any],
    seat: Seat,
    book: Rulebook,
    game: GameState,
    ids: Ids,
) -> dict[str, Any]:
    """Authorise and check a command, and return its handler's arguments."""
    if not may_send(seat, name, declared, book):
        raise Forbidden(f"A {seat.role} cannot use `{name}`.")
    given = dict(args)
    at = given.pop("at", None)
    acts_for_self = seat.role == "player" and "who" in declared.arguments
    if acts_for_self and given.get("who") is None:
        given["who"] = seat.combatant
    try:
        loaded: dict[str, Any] = declared.schema.load(given) if given or declared.arguments else {}
    except ValidationError as error:
        raise malformed(error) from None
    sight = Sight(seat, game.combatants)
    for key, value in loaded.items():
        loaded[key] = _find_combatants(declared.arguments[key], value, sight)
    if acts_for_self and not (isinstance(who := loaded["who"], Combatant) and sight.controls(who)):
        raise Forbidden("You can act only for your own character.")
    if at is not None and at != ids.moment(game):
        raise TooLate("The table has moved on.")
    return loaded


def _find_combatants(field: Field[Any], value: Any, sight: Sight) -> Any:
    if value is not None and isinstance(field, Who):
        return _find(value, sight)
    if value is not None and isinstance(field, ListOf) and isinstance(field.inner, Who):
        return [_find(each, sight) for each in value]
    return value


def _find(id_or_name: str, sight: Sight) -> Combatant:
    """Look only among those in sight, so that naming a hidden combatant is naming nobody."""
    found = sight.among([id_or_name]) or [
        who for who in sight.roster() if sight.name_of(who).casefold() == id_or_name.casefold()
    ]
    if len(found) > 1:
        raise Refused(f"More than one combatant is called `{id_or_name}`; use an id.")
    if not found:
        hint = did_you_mean(id_or_name, map(sight.name_of, sight.roster()))
        raise Refused(f"Nobody of that name is at the table{hint}")
    return found[0]
