"""The test table. Commands take the same path as those from a socket."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import json

from tablerules.api.errors import CommandError, RuleFailed
from tablerules.api.seats import GM
from tablerules.engine.catalog import Catalog, RuleClass
from tablerules.engine.entries import entry_fields
from tablerules.engine.ruleset import Ruleset
from tablerules.hosting.host import Host
from tablerules.hosting.live_table import LiveTable
from tablerules.hosting.requests import parse_message, parse_request
from tablerules.hosting.sources import load_ruleset_into
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.rulesets import load_ruleset, ruleset_from_network
from tablerules.store.database import Database
from tablerules.store.store import Store
from tablerules.testing.stacking import StackedChance, Stacks

Rules = str | Path | Mapping[str, Any] | Iterable[str]
"""A shipped ruleset's name, a ruleset file, or what would stand under `rules:`."""

_ENTRY_FIELDS = set(entry_fields())
_installed = cache(installed_catalog)


class TestSeat:
    """One seat's side of a test table."""

    __test__ = False

    def __init__(self, table: "TestTable", token: str) -> None:
        self._table = table
        self.token = token

    def do(self, command: str, /, **args: Any) -> dict[str, Any]:
        """Send a command and return its result. A refusal is raised."""
        sent = {name.rstrip("_"): value for name, value in args.items()}
        message = json.encode({"do": command, "args": sent})
        request = parse_request(parse_message(message, from_gm=True))
        result: dict[str, Any] = self._table.live.execute(self.token, request)["result"]
        return result

    def refused(self, command: str, /, **args: Any) -> str:
        """Send a command that must be refused and change nothing, and return the message."""
        before = self._table.live.head
        try:
            self.do(command, **args)
        except RuleFailed:
            raise
        except CommandError as error:
            assert self._table.live.head == before
            return str(error)
        raise AssertionError(f"`{command}` was not refused")

    def answer(self, label: str) -> None:
        """Answer the first open prompt with the choice that has this label."""
        prompt = self.view["prompts"][0]
        values = {choice["label"]: choice["value"] for choice in prompt["choices"]}
        assert label in values, f"the choices are {list(values)}"
        self.do("answer", prompt=prompt["id"], choice=values[label])

    @property
    def view(self) -> dict[str, Any]:
        """The seat's whole view. If a rule failed to show itself, that is raised."""
        live = self._table.live
        for failure in live.views.failures:
            raise AssertionError(failure.detail)
        return json.decode(live.view(live.seat_of(self.token)), type=dict[str, Any])

    @property
    def turn(self) -> str | None:
        """The name on the current slot."""
        turn = self.view["turn"]
        return str(turn["name"]) if turn else None

    @property
    def order(self) -> list[str]:
        """The names on this round's slots, finished ones included."""
        return [slot["name"] for slot in self.view["order"]]

    @property
    def choices(self) -> list[str]:
        """The labels of the first open prompt's choices."""
        return [choice["label"] for choice in self.view["prompts"][0]["choices"]]

    @property
    def log(self) -> list[str]:
        """The whole log's text."""
        live, entries = self._table.live, list[dict[str, Any]]()
        while True:
            page = live.log_page(live.seat_of(self.token), entries[-1]["n"] if entries else 0)
            entries += page["entries"]
            if not page["more"]:
                return [entry["text"] for entry in entries]

    def combatant(self, name: str) -> dict[str, Any]:
        """Return the view's row for the combatant whom this seat knows by that name."""
        (found,) = (who for who in self.view["combatants"] if who["name"] == name)
        return dict(found)

    def widget(self, key: str, on: str | None = None) -> Any:
        """Return the value of a widget on the table or on a named combatant, or None."""
        widgets = (self.view if on is None else self.combatant(on))["widgets"]
        return widgets[key]["value"] if key in widgets else None


class TestTable(TestSeat):
    """A table in memory, seen from the GM's seat. `plugins` adds rules that are not installed."""

    __test__ = False

    def __init__(
        self, rules: Rules = (), *, plugins: Mapping[str, RuleClass] | None = None, seed: int = 1
    ) -> None:
        ruleset = _load(rules, catalog_with(plugins))
        self._stacks = Stacks()
        self._store = Store(Database(None))
        host = self._new_host(plugins)
        self.live: LiveTable = host.create("test", ruleset, str(seed))
        host.home = self.live
        super().__init__(self, self.live.token_of(GM) or "")

    def add(self, name: str, **fields_and_stats: Any) -> str:
        """Add a combatant, a foe unless told otherwise, and return the first id."""
        given = fields_and_stats.items()
        stats = {key: value for key, value in given if key not in _ENTRY_FIELDS}
        fields = {key: value for key, value in given if key in _ENTRY_FIELDS}
        return str(self.do("add", name=name, **{"stats": stats, **fields})["ids"][0])

    def add_player(self, name: str, **fields_and_stats: Any) -> TestSeat:
        """Add a member of the party, and return their player's seat."""
        return self.player(self.add(name, side="party", **fields_and_stats))

    def player(self, who: str) -> TestSeat:
        """Return the seat of a combatant's player."""
        return TestSeat(self, self.do("invite", who=who)["token"])

    def watcher(self) -> TestSeat:
        """Return a seat that sees only what is public."""
        return TestSeat(self, self.do("invite")["token"])

    def stack(self, *items: Any) -> None:
        """Fix the next draws. Until they are used up, whatever is dealt is dealt in roster order.

        An item is a card, or the name of something in a list that a rule shuffles.
        """
        self._stacks.items += items

    def stack_dice(self, *numbers: int) -> None:
        """Fix the next rolls."""
        self._stacks.numbers += numbers

    def play_round(self) -> list[str]:
        """Press Next until the round is over, and return whose slots there were."""
        played, this_round = [], self.view["round"]
        while (view := self.view)["round"] == this_round:
            assert view["turn"], f"nobody has the turn; the prompts are {view['prompts']}"
            played.append(view["turn"]["name"])
            self.do("next")
        return played

    def set_rules(self, rules: Rules) -> None:
        """Change the ruleset in mid-game, as an edit to its file would."""
        ruleset = _load(rules, self.live.host.catalog)
        self.live.apply(lambda: load_ruleset_into(self.live, "test", ruleset))

    def restart(self, plugins: Mapping[str, RuleClass] | None = None) -> None:
        """Open the table again from its store. With `plugins`, those replace the earlier ones."""
        host = self._new_host(self._plugins if plugins is None else plugins)
        self.live = host.home = host.table("test") or self.live

    def close(self) -> None:
        """Release the store. The `new_table` fixture does this for you."""
        self._store.database.close()

    def _new_host(self, plugins: Mapping[str, RuleClass] | None) -> Host:
        self._plugins = plugins or {}
        return Host(self._store, catalog_with(plugins), partial(StackedChance, stacks=self._stacks))


NewTable = Callable[..., TestTable]
"""The type of the `new_table` fixture."""


def catalog_with(plugins: Mapping[str, RuleClass] | None) -> Catalog:
    """Return the installed rules, and these as well."""
    if not plugins:
        return _installed()
    return _installed().with_rules({name: partial(plugins.get, name) for name in plugins})


def _load(rules: Rules, catalog: Catalog) -> Ruleset:
    if isinstance(rules, str | Path):
        return load_ruleset(str(rules), catalog).ruleset
    listed = dict(rules) if isinstance(rules, Mapping) else list(rules)
    return ruleset_from_network({"rules": listed}, catalog)
