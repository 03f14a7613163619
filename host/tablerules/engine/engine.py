"""Running one change on a copy of the game."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from msgspec import Struct, json, structs

from tablerules.api.chance import Chance
from tablerules.api.combatants import Combatant
from tablerules.api.errors import CommandError, Malformed, did_you_mean
from tablerules.api.memory import Memory
from tablerules.api.seats import GM, Seat
from tablerules.api.state import GameState
from tablerules.api.widgets import Audience
from tablerules.engine import flow
from tablerules.engine.arguments import admit
from tablerules.engine.catalog import Catalog
from tablerules.engine.catching_up import catch_up, is_behind
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.host_commands import HOST_COMMANDS, HostCommands
from tablerules.engine.ids import Ids
from tablerules.engine.log import Entry, write_entry
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.ruleset import Ruleset
from tablerules.engine.sight import Sight

Action = Callable[[HostCommands], Mapping[str, Any] | None]

_decode = json.Decoder(GameState).decode


class Outcome(Struct):
    snapshot: bytes
    entries: list[Entry]
    result: dict[str, Any]


def new_snapshot(ruleset: Ruleset) -> bytes:
    return json.encode(GameState(ruleset.key))


def _call(rule: object, method: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Run a command, and check its result while its rule can still be blamed."""
    result = getattr(rule, method)(**arguments)
    return {} if result is None else json.decode(json.encode(result), type=dict[str, Any])


class Engine:
    """Turns one snapshot into the next. It holds no game of its own, so failure needs no repair."""

    def __init__(
        self,
        seed: str,
        catalog: Catalog,
        ruleset_for: Callable[[str], Ruleset],
        make_chance: Callable[[str], Chance] = Chance,
    ) -> None:
        self.ids = Ids(seed)
        self._seed = seed
        self._catalog = catalog
        self._ruleset_for = ruleset_for
        self._make_chance = make_chance
        self._book: Rulebook | None = None
        self._book_key: object = None

    def open(self, snapshot: bytes) -> Rulebook:
        """Return the rules, pointed at a new copy of the game, until the next call of either."""
        return self._point_at(_decode(snapshot), GM, [])

    def command(self, name: str, args: Mapping[str, Any]) -> Action:
        """Return the action that admits and runs a command of the host or of a rule."""

        def run(host: HostCommands) -> Any:
            book = host.book
            owner: object
            if name in HOST_COMMANDS:
                declared, owner = HOST_COMMANDS[name], host
            elif name in book.commands:
                declared, owner = book.commands[name]
            else:
                hint = did_you_mean(name, [*HOST_COMMANDS, *book.commands])
                raise Malformed(f"This table has no command `{name}`{hint}")
            table = book.table
            arguments = admit(name, declared, args, table.seat, book, table.game, self.ids)
            return _call(owner, declared.method, arguments)

        return run

    def play(self, snapshot: bytes, rev: int, seat: Seat, action: Action) -> Outcome:
        """Apply an action and let the fight settle, or raise `CommandError`."""
        game = _decode(snapshot)
        sight = Sight(seat, game.combatants)
        entries: list[Entry] = []
        try:
            result = self._play(game, rev, seat, action, entries)
            return Outcome(json.encode(game), entries, sight.read_or(result or {}, {}))
        except CommandError as error:
            error.args = (sight.read_or(str(error), "That cannot be done now."),)
            raise
        except (Exception, SystemExit) as error:
            raise RuleCrashed(error, self._book.steering() if self._book else ()) from error

    def _play(
        self, game: GameState, rev: int, seat: Seat, action: Action, entries: list[Entry]
    ) -> Mapping[str, Any] | None:
        era = structs.replace(game.era)
        book = self._point_at(game, seat, entries)
        serial = count()
        result = action(HostCommands(book, self.ids, lambda: self.ids.combatant(rev, next(serial))))
        if self._key_of(game) != self._book_key:
            book.table.memory.pack()
            book = self._point_at(game, seat, entries)
        # What follows is the table's own doing, and must not depend on who set it off.
        book.table.seat = GM
        if is_behind(book, game):
            catch_up(book, era)
        flow.settle(book)
        book.table.memory.pack()
        return result

    def _point_at(self, game: GameState, seat: Seat, entries: list[Entry]) -> Rulebook:
        def write_log(text: str, kind: str, to: Audience | Combatant) -> None:
            entries.append(write_entry(game.combatants, text, kind, to))

        key = self._key_of(game)
        if self._book is None or key != self._book_key:
            self._book, self._book_key = self._build_book(game), key
        table = self._book.table
        table.game, table.seat, table.write_log = game, seat, write_log
        table.memory = Memory(game, self._seed, self._make_chance)
        return self._book

    def _key_of(self, game: GameState) -> object:
        versions = [(name, c.version) for name, c in game.compartments.items() if c.version > 1]
        return game.ruleset, tuple(game.suspended), versions

    def _build_book(self, game: GameState) -> Rulebook:
        ruleset = self._ruleset_for(game.ruleset)
        suspended = {
            name: f"`{name}` is suspended." for name in game.suspended if name in ruleset.rules
        }
        book = Rulebook(ruleset, self._catalog, suspended)
        too_old = {
            name: f"`{name}` is older than the release that saved its state; upgrade it."
            for name, rule in book.rules.items()
            if name in game.compartments and game.compartments[name].version > rule.state_version
        }
        return Rulebook(ruleset, self._catalog, suspended | too_old) if too_old else book
