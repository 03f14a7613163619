"""Commands that concern a table rather than its game. Each returns the `Change` to store."""

from tablerules.api.commands import Command, commands_of
from tablerules.hosting.commands.base import TableCommands
from tablerules.hosting.commands.encounters import Encounters
from tablerules.hosting.commands.founding import Founding
from tablerules.hosting.commands.history import History
from tablerules.hosting.commands.seating import Seating

TABLE_COMMANDS: dict[str, tuple[Command, type[TableCommands]]] = {
    declared.verb: (declared, owner)
    for owner in (History, Seating, Encounters, Founding)
    for declared in commands_of(owner)
}
