"""Encounters prepared for later. They are kept beside the game, so saving one never touches it."""

from typing import Any

from msgspec import json, structs

from tablerules.api import fields
from tablerules.api.commands import command
from tablerules.api.errors import Refused, did_you_mean
from tablerules.engine.entries import entries_field, with_checked_stats
from tablerules.hosting.change import Change
from tablerules.hosting.commands.base import TableCommands

ENCOUNTER = "encounter"
_NAME = fields.Text("The encounter's name.")


class Encounters(TableCommands):
    @command(name=_NAME, combatants=entries_field("By default, the table's non-players.", None))
    def save_encounter(self, name: str, combatants: list[dict[str, Any]] | None) -> Change:
        """Keep a list of combatants to load later."""
        if combatants is None:
            roster = self.table.views.game.combatants.values()
            combatants = [structs.asdict(who) | {"defeated": False} for who in roster if not who.pc]
            for entry in combatants:
                del entry["id"], entry["ref"]
        if not combatants:
            raise Refused("There is nobody to save.")
        checked = [with_checked_stats(entry, self.table.host.catalog) for entry in combatants]
        return Change(documents={(ENCOUNTER, name): json.encode(checked)})

    @command(name=_NAME)
    def get_encounter(self, name: str) -> Change:
        """Read a saved encounter."""
        return Change(self._read(name))

    @command(name=_NAME)
    def load_encounter(self, name: str) -> Change:
        """Add a saved encounter's combatants to the table."""
        adding = self.table.engine.command("add-many", self._read(name))
        return self.table.play(f"load-encounter {name}", adding)

    @command(name=_NAME)
    def delete_encounter(self, name: str) -> Change:
        """Forget a saved encounter."""
        self._read(name)
        return Change(documents={(ENCOUNTER, name): None})

    def _read(self, name: str) -> dict[str, Any]:
        body = self.store.document(self.table.head.id, ENCOUNTER, name)
        if body is None:
            raise Refused(f"No encounter `{name}`{did_you_mean(name, self.table.encounters)}")
        return {"combatants": json.decode(body)}
