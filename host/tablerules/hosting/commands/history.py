"""Undo and redo, which move a pointer among stored snapshots."""

from tablerules.api.commands import command
from tablerules.api.errors import Refused
from tablerules.engine.log import Entry
from tablerules.hosting.change import Change
from tablerules.hosting.commands.base import TableCommands


class History(TableCommands):
    @command()
    def undo(self) -> Change:
        """Take back the latest change to the game."""
        head = self.table.head
        if head.step <= head.first_step:
            raise Refused("There is nothing to undo.")
        return self._move(head.step - 1, head.step, "undo", "undid")

    @command()
    def redo(self) -> Change:
        """Make again the change that was last undone."""
        head = self.table.head
        if head.step >= head.last_step:
            raise Refused("There is nothing to redo.")
        return self._move(head.step + 1, head.step + 1, "redo", "redid")

    def _move(self, to_step: int, crossed: int, kind: str, verb: str) -> Change:
        table_id = self.table.head.id
        label = self.store.step(table_id, crossed).label
        entry = Entry(kind, f"The GM {verb} {label}", other_text=f"The GM {verb} a step")
        snapshot = self.store.step(table_id, to_step).snapshot
        return Change(snapshot=snapshot, to_step=to_step, entries=[entry])
