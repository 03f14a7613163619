"""One table in play: the single path by which it changes."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import json, structs

from tablerules.api.errors import Refused, RuleFailed, Unauthorized
from tablerules.api.seats import GM, Seat
from tablerules.engine.arguments import admit
from tablerules.engine.engine import Action, Engine
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.flow import SESSION_STARTED
from tablerules.engine.log import NUMBERS_PER_REV, Entry, read_entries
from tablerules.engine.memo import Memo
from tablerules.engine.ruleset import Ruleset
from tablerules.engine.views import Views
from tablerules.hosting.change import Change
from tablerules.hosting.commands import TABLE_COMMANDS
from tablerules.hosting.commands.encounters import ENCOUNTER
from tablerules.hosting.requests import Request
from tablerules.store.store import Head, Receipt, Step, Writes

if TYPE_CHECKING:
    from tablerules.hosting.host import Host

RULESET = "ruleset"
RECENT_REVS = 30
LOG_PAGE_REVS = 200

_decode_entries = json.Decoder(list[Entry]).decode


class LiveTable:
    """Until a change is on disk, readers keep seeing the table as it was."""

    def __init__(self, host: "Host", head: Head, snapshot: bytes) -> None:
        self.host = host
        self.head = head
        self.snapshot = snapshot
        self.engine = Engine(head.seed, host.catalog, self.ruleset_for, host.make_chance)
        self.seats = host.store.seats(head.id)
        self.encounters = host.store.document_names(head.id, ENCOUNTER)
        self.listeners: list[Callable[[bool], None]] = []
        """Told of every change, and whether only the GM's view has it. They must not block."""
        self._rulesets: dict[str, Ruleset] = {}
        self._notices: dict[str, dict[str, Any]] = {}
        self._recent = self._read_log(head.rev - RECENT_REVS + 1, RECENT_REVS)
        self._lock = threading.Lock()
        self._views: Views | None = None
        self._memo: Memo | None = None

    def seat_of(self, token: str) -> Seat:
        if token not in self.seats:
            raise Unauthorized("That token is not, or is no longer, a seat at any table.")
        return self.seats[token]

    def token_of(self, seat: Seat) -> str | None:
        return next((token for token, held in self.seats.items() if held == seat), None)

    def execute(self, token: str, request: Request) -> dict[str, Any]:
        """Run a command and return its reply once it is stored, or raise `CommandError`."""
        with self._lock:
            seat = self.seat_of(token)
            receipt = None
            if request.id is not None:
                sender, command_id = f"{seat.role}:{seat.combatant or ''}", str(request.id)
                if earlier := self.host.store.receipt(self.head.id, sender, command_id):
                    return _repeat(earlier, request)
                receipt = partial(Receipt, sender, command_id, request.digest())
            change = self._decide(seat, request.do, request.args or {})
            self._commit(change, receipt)
            return {"ok": True, "rev": self.head.rev, "result": change.result}

    def apply(self, decide: Callable[[], Change]) -> None:
        """Make a change that no seat sent, such as one read from the GM's files."""
        with self._lock:
            self._commit(decide(), None)

    def play(self, label: str, action: Action, seat: Seat = GM) -> Change:
        """Work out, without storing it, what an action does to the game."""
        try:
            outcome = self.engine.play(self.snapshot, self.head.rev + 1, seat, action)
        except RuleCrashed as crash:
            self.set_notice(f"failed:{crash.rule}", crash.detail, rule=crash.rule)
            if seat.is_gm:
                raise RuleFailed(f"{crash.detail}. Nothing was changed.") from crash
            raise
        label = f"{label} ({outcome.entries[0].text[:200]})" if outcome.entries else label
        return Change(outcome.result, outcome.snapshot, label=label, entries=outcome.entries)

    def ruleset_for(self, key: str) -> Ruleset:
        if key not in self._rulesets:
            body = self.host.store.document(self.head.id, RULESET, key)
            self._rulesets[key] = self.host.share(json.decode(body or b"", type=Ruleset))
        return self._rulesets[key]

    def keep_ruleset(self, ruleset: Ruleset) -> dict[tuple[str, str], bytes | None]:
        """Make a ruleset known by its key, and return the document that stores it."""
        self._rulesets[ruleset.key] = self.host.share(ruleset)
        return {(RULESET, ruleset.key): ruleset.encode()}

    @property
    def views(self) -> Views:
        if self._views is None:
            book = self.engine.open(self.snapshot)
            self._views = Views(book, self.engine.ids, self._recent, self._memo)
            self._memo = self._views.memo
        return self._views

    def view(self, seat: Seat) -> bytes:
        """Return a seat's view as JSON. Only the first after a change runs any rule."""
        views = self.views
        book = views.book
        ruleset = {"name": book.ruleset.name, "key": book.key, "rules": book.names}
        view = {"rev": self.head.rev, "table": self.head.name, "ruleset": ruleset, **views.of(seat)}
        if seat.is_gm:
            view |= self._gm_extras()
        elif seat.role == "guest":
            view["unclaimed"] = self.unclaimed()
        return json.encode(view)

    def unclaimed(self) -> list[str]:
        """Return the visible player characters that have no seat."""
        taken = {seat.combatant for seat in self.seats.values()}
        roster = self.views.game.combatants.values()
        return [who.id for who in roster if who.pc and not who.hidden and who.id not in taken]

    def log_page(self, seat: Seat, after: int) -> dict[str, Any]:
        """Return the next entries that a seat may read after number `after`."""
        roster = self.views.game.combatants
        lines: list[dict[str, Any]] = []
        rev, more = after // NUMBERS_PER_REV, True
        while more and not lines:
            page = self._read_log(rev, LOG_PAGE_REVS)
            for rev, entries in page:
                lines += [e for e in read_entries(rev, entries, seat, roster) if e["n"] > after]
            rev, more = rev + 1, len(page) == LOG_PAGE_REVS
        return {"entries": lines, "more": more}

    def set_notice(self, key: str, text: str | None, **details: Any) -> None:
        """Show the GM a standing message, or with None take it down."""
        notice = None if text is None else {"text": text, **details}
        if notice != self._notices.get(key):
            self._notices.pop(key, None)
            if notice:
                self._notices[key] = notice
            self._announce(gm_only=True)

    def _decide(self, seat: Seat, name: str, args: dict[str, Any]) -> Change:
        if name not in TABLE_COMMANDS:
            return self.play(name, self.engine.command(name, args), seat)
        declared, owner = TABLE_COMMANDS[name]
        views = self.views
        arguments = admit(name, declared, args, seat, views.book, views.game, self.engine.ids)
        change: Change = getattr(owner(self), declared.method)(**arguments)
        return change

    def _commit(self, change: Change, receipt: Callable[[int, bytes], Receipt] | None) -> None:
        if change.is_empty:
            return
        head = structs.replace(self.head, rev=self.head.rev + 1)
        writes = Writes(seats=change.seats, documents=change.documents)
        if change.snapshot is not None:
            head = structs.replace(head, played_at=int(time.time()))
            if change.to_step is None:
                writes.step = Step(change.label, change.snapshot)
            else:
                head = structs.replace(head, step=change.to_step)
        if change.entries:
            writes.log = json.encode(change.entries)
        if receipt is not None:
            writes.receipt = receipt(head.rev, json.encode(change.result))

        self.head = self.host.store.save(head, writes)

        self.snapshot = change.snapshot or self.snapshot
        recent = [*self._recent, (head.rev, change.entries)]
        self._recent = [batch for batch in recent if batch[0] > head.rev - RECENT_REVS]
        if change.seats:
            self.seats = self.host.store.seats(head.id)
        if change.documents:
            self.encounters = self.host.store.document_names(head.id, ENCOUNTER)
        self._views = None
        if any(entry.kind == SESSION_STARTED for entry in change.entries):
            self.host.on_new_session()
        self._announce()

    def _announce(self, *, gm_only: bool = False) -> None:
        for listener in self.listeners:
            listener(gm_only)

    def _read_log(self, from_rev: int, most: int) -> list[tuple[int, list[Entry]]]:
        rows = self.host.store.log(self.head.id, from_rev, most)
        return [(rev, _decode_entries(entries)) for rev, entries in rows]

    def _gm_extras(self) -> dict[str, Any]:
        views, head = self.views, self.head
        running = [None, *views.book.names]
        notices = [notice for notice in self._notices.values() if notice.get("rule") in running]
        notices += [{"text": crash.detail, "rule": crash.rule} for crash in views.failures]
        notices += [
            {"text": f"Not running: {why}", "rule": name, "suspended": name in views.game.suspended}
            for name, why in views.book.left_out.items()
        ]
        return {
            "can_undo": head.step > head.first_step,
            "can_redo": head.step < head.last_step,
            "notices": notices,
            "seats": list(self.seats.values()),
            "encounters": self.encounters,
            "played_at": head.played_at,
        }


def _repeat(earlier: Receipt, request: Request) -> dict[str, Any]:
    if earlier.digest != request.digest():
        raise Refused(f"The id `{request.id}` has already been used for another command.")
    return {"ok": True, "rev": earlier.rev, "result": json.decode(earlier.result)}
