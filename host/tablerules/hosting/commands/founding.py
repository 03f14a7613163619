"""Making further tables on one server."""

from marshmallow.fields import Raw

from tablerules.api import fields
from tablerules.api.commands import command
from tablerules.api.errors import Forbidden, Malformed
from tablerules.api.seats import GM
from tablerules.engine.log import GM_ONLY, Entry
from tablerules.hosting.change import Change
from tablerules.hosting.commands.base import TableCommands
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import ruleset_from_network


class Founding(TableCommands):
    @command(
        name=fields.Text("The new table's name."),
        ruleset=Raw(**fields.described("A shipped name or a mapping, never a path.")),
    )
    def new_table(self, name: str, ruleset: object) -> Change:
        """Make another table on this server."""
        host = self.table.host
        if self.table is not host.home:
            raise Forbidden("Only the GM who started this server can make tables.")
        try:
            table = host.create(name, ruleset_from_network(ruleset, host.catalog))
        except LoadError as error:
            raise Malformed(str(error)) from None
        token = table.token_of(GM) or ""
        entry = Entry("table-made", f"Made the table {name}", reader=GM_ONLY)
        return Change({"gm_token": token, "gm_url": host.link(token)}, entries=[entry])
