"""Who is connected to each table, and keeping them up to date."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gevent
from gevent.event import Event
from msgspec import json

from tablerules.api.errors import CommandError
from tablerules.api.seats import Seat
from tablerules.hosting.host import Host
from tablerules.hosting.live_table import LiveTable
from tablerules.server.limits import HEARTBEAT_SECONDS, Rate
from tablerules.server.wire import Wire, frame

if TYPE_CHECKING:
    from tablerules.server.ruleset_watch import RulesetWatch


@dataclass(eq=False)
class Client:
    """A socket that has said hello."""

    wire: Wire
    token: str
    seat: Seat
    push: bool
    wants_presence: bool
    wants_lead: bool

    def send(self, message: dict[str, Any]) -> None:
        self.wire.sendall(frame(json.encode(message)))


class Room:
    """One table's sockets, long polls and timer."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.changed = Event()
        """Set at the next change, and then replaced."""
        self._clients: dict[str, dict[Client, None]] = {}
        self._leaders: list[Client] = []
        self._asked_for: dict[Seat, bytes] = {}
        """Framed views, kept for the next poll."""
        self._rates: dict[Seat, Rate] = {}
        self._timer: gevent.Greenlet[[str], None] | None = None
        self._timed_moment: str | None = None
        table.listeners.append(self._table_changed)
        self._set_timer()

    @property
    def clients(self) -> list[Client]:
        return [client for same_token in self._clients.values() for client in same_token]

    def join(self, client: Client) -> None:
        self._clients.setdefault(client.token, {})[client] = None
        if client.push:
            self.show(client)
        if client.wants_lead:
            self._leaders.append(client)
            client.send({"type": "lead", "lead": len(self._leaders) == 1})
        self._tell_presence()

    def leave(self, client: Client) -> None:
        del self._clients[client.token][client]
        if not self._clients[client.token]:
            del self._clients[client.token]
        if client.wants_lead:
            was_leading = self._leaders[0] is client
            self._leaders.remove(client)
            if was_leading and self._leaders:
                self._leaders[0].send({"type": "lead", "lead": True})
        self._tell_presence()

    def show(self, client: Client) -> None:
        if client.seat not in self._asked_for:
            self._asked_for[client.seat] = self._view_frame(client.seat)
        client.wire.sendall(self._asked_for[client.seat])

    def rate_of(self, seat: Seat) -> Rate:
        return self._rates.setdefault(seat, Rate(seat))

    def _view_frame(self, seat: Seat) -> bytes:
        return frame(b'{"type":"view","view":%b}' % self.table.view(seat))

    def _table_changed(self, gm_only: bool) -> None:
        self._asked_for.clear()
        for token, clients in self._clients.items():
            seat = self.table.seats.get(token)
            if seat is None:
                for client in clients:
                    client.wire.interrupt()
            elif seat.is_gm or not gm_only:
                data = None
                for client in clients:
                    if client.push:
                        data = data or self._view_frame(seat)
                        client.wire.push_view(data)
        changed, self.changed = self.changed, Event()
        changed.set()
        self._set_timer()

    def _tell_presence(self) -> None:
        groups = [(next(iter(same)).seat, same) for same in self._clients.values()]
        counts: Counter[Seat] = Counter()
        for seat, same in groups:
            counts[seat] += len(same)
        seats = [
            {"role": seat.role, "combatant": seat.combatant, "connections": connections}
            for seat, connections in counts.items()
        ]
        for client in (client for seat, same in groups if seat.is_gm for client in same):
            if client.wants_presence:
                client.send({"type": "presence", "seats": seats})

    def _set_timer(self) -> None:
        game = self.table.views.game
        seconds = game.fight.window if game.fight and game.fight.current else None
        moment = None if seconds is None else self.table.engine.ids.moment(game)
        if moment != self._timed_moment:
            if self._timer is not None:
                self._timer.kill(block=False)
            self._timed_moment = moment
            # The timer only spawns the command, so that cancelling it never cuts a write short.
            if moment is not None and seconds is not None:
                self._timer = gevent.spawn_later(seconds, self._time_is_up, moment)

    def _time_is_up(self, moment: str) -> None:
        def begin() -> None:
            action = self.table.engine.command("begin", {"at": moment})
            with suppress(CommandError):
                self.table.apply(lambda: self.table.play("begin", action))

        gevent.spawn(begin)


class Rooms:
    """The server's shared objects, kept in `app.extensions`."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.watch: RulesetWatch | None = None
        """The home table's ruleset file."""
        self.lan = False
        """Whether other machines can reach the server."""
        self.rule_files: Sequence[Path] = ()
        """The one-file rules in the catalog, for another process to load."""
        self._rooms: dict[LiveTable, Room] = {}
        self._by_token: dict[str, Room] = {}

    def of(self, table: LiveTable) -> Room:
        if table not in self._rooms:
            self._rooms[table] = Room(table)
        return self._rooms[table]

    def with_token(self, token: str) -> Room:
        """Return the room that a token was made for. Its table knows if it still holds."""
        if token not in self._by_token:
            self._by_token[token] = self.of(self.host.table_with_token(token))
        return self._by_token[token]

    def beat_forever(self) -> None:
        heartbeat = frame(b'{"type":"heartbeat"}')
        while True:
            gevent.sleep(HEARTBEAT_SECONDS)
            for room in self._rooms.values():
                for client in room.clients:
                    client.wire.sendall(heartbeat)
