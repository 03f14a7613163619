"""All the tables of one store."""

import secrets
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from tablerules.api.chance import Chance
from tablerules.api.errors import Refused, RuleFailed, Unauthorized
from tablerules.api.seats import GM
from tablerules.engine.catalog import Catalog
from tablerules.engine.catching_up import is_behind
from tablerules.engine.engine import new_snapshot
from tablerules.engine.ruleset import Ruleset
from tablerules.hosting.change import Change
from tablerules.hosting.commands.seating import new_token
from tablerules.hosting.live_table import LiveTable
from tablerules.store.store import Head, Store


class Host:
    """Opens a table when it is first asked for, and keeps it open."""

    def __init__(
        self, store: Store, catalog: Catalog, make_chance: Callable[[str], Chance] = Chance
    ) -> None:
        self.store = store
        self.catalog = catalog
        self.make_chance = make_chance
        self.url = "http://127.0.0.1"
        """The address that invitations carry."""
        self.home: LiveTable | None = None
        """The table whose GM may make others."""
        self.on_new_session: Callable[[], None] = lambda: None
        self._tables: dict[str, LiveTable] = {}
        self._rulesets: WeakValueDictionary[str, Ruleset] = WeakValueDictionary()
        self._creating = threading.Lock()

    def table(self, name: str) -> LiveTable | None:
        if name not in self._tables:
            head = self.store.head(name)
            if head is None:
                return None
            snapshot = self.store.step(head.id, head.step).snapshot
            self._tables[name] = table = LiveTable(self, head, snapshot)
            table.apply(lambda: _catch_up(table))
        return self._tables[name]

    def table_with_token(self, token: str) -> LiveTable:
        name = self.store.table_with_token(token)
        table = None if name is None else self.table(name)
        if table is None:
            raise Unauthorized("That token is not, or is no longer, a seat at any table.")
        return table

    def create(
        self,
        name: str,
        ruleset: Ruleset,
        seed: str | None = None,
        set_up: Callable[[LiveTable], Change] | None = None,
    ) -> LiveTable:
        """Make a table. What `set_up` does is its first state, which cannot be undone."""
        with self._creating:
            if self.store.head(name) is not None:
                raise Refused(f"There is already a table called `{name}`.")
            head = Head(self.store.new_table_id(), name, seed or secrets.token_hex(16))
            table = LiveTable(self, head, new_snapshot(ruleset))
            documents = table.keep_ruleset(ruleset)
            opening = table.play("new table", lambda _: None)
            table.snapshot = opening.snapshot or b""
            change = set_up(table) if set_up else Change()
            change.snapshot = change.snapshot or opening.snapshot
            change.entries[:0] = opening.entries
            change.documents |= documents
            change.seats[new_token()] = GM
            table.apply(lambda: change)
            self._tables[name] = table
            return table

    def share(self, ruleset: Ruleset) -> Ruleset:
        """Return the one copy of a ruleset that all tables use."""
        return self._rulesets.setdefault(ruleset.key, ruleset)

    def link(self, token: str) -> str:
        return f"{self.url}/#{token}"


def _catch_up(table: LiveTable) -> Change:
    """Carry on from where the table was saved, if a plugin has since been removed or put back."""
    if not is_behind(table.views.book, table.views.game):
        return Change()
    try:
        return table.play("change of installed rules", lambda _: None)
    except RuleFailed:
        # The GM has a notice, and must be able to reach the table to suspend the rule.
        return Change()
