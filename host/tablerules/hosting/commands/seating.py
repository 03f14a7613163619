"""Giving out tokens and taking them back. None of it can be undone."""

import secrets
from typing import Any

from marshmallow.fields import Field

from tablerules.api import fields
from tablerules.api.combatants import Combatant
from tablerules.api.commands import command, declare
from tablerules.api.errors import Malformed, Refused
from tablerules.api.seats import GM, Seat
from tablerules.engine.log import GM_ONLY, Entry
from tablerules.hosting.change import Change
from tablerules.hosting.commands.base import TableCommands

_WHOSE: dict[str, Field[Any]] = {
    "who": fields.Who("The player's character. Leave it out for watchers.", default=None),
    "guests": fields.Flag("The link on which players pick their own character."),
}


def new_token() -> str:
    return secrets.token_hex(20)


class Seating(TableCommands):
    @command(**_WHOSE)
    def invite(self, who: Combatant | None, guests: bool) -> Change:
        """Get the link for a character's player, for guests or for watchers."""
        seat = _seat(who, guests)
        token = self.table.token_of(seat)
        return self._grant(seat) if token is None else Change(self._link(token))

    @command(**_WHOSE, gm=fields.Flag("Replace the GM's own link, and return the new one."))
    def revoke(self, who: Combatant | None, guests: bool, gm: bool) -> Change:
        """End a link, and close its sockets."""
        token = self.table.token_of(GM if gm else _seat(who, guests))
        if token is None:
            raise Refused("No such link has been given out.")
        change = self._grant(GM) if gm else Change()
        change.seats[token] = None
        return change

    @declare({"who": fields.Who("The character to play.")}, "guest")
    def claim(self, who: Combatant) -> Change:
        """Take a player character that has no player."""
        if who.id not in self.table.unclaimed():
            raise Refused(f"{who.shown_name} is not free to claim. Ask the GM.")
        change = self._grant(Seat("player", who.id))
        change.entries.append(Entry("claimed", f"A player claimed {who.name}", reader=GM_ONLY))
        return change

    def _grant(self, seat: Seat) -> Change:
        token = new_token()
        return Change(self._link(token), seats={token: seat})

    def _link(self, token: str) -> dict[str, str]:
        return {"token": token, "url": self.table.host.link(token)}


def _seat(who: Combatant | None, guests: bool) -> Seat:
    if who is not None and guests:
        raise Malformed("Give `who` or `guests`, not both.")
    return Seat("player", who.id) if who else Seat("guest" if guests else "watcher")
