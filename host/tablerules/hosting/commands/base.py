"""What the groups of table commands share."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablerules.hosting.live_table import LiveTable


class TableCommands:
    def __init__(self, table: "LiveTable") -> None:
        self.table = table
        self.store = table.host.store
