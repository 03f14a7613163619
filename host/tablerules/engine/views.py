"""Each seat's view of one moment, built up from nothing."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, Struct, json, structs

from tablerules.api.combatants import Combatant
from tablerules.api.seats import ONLOOKER, Seat
from tablerules.api.slots import Slot
from tablerules.engine.ids import Ids
from tablerules.engine.log import Entry, read_entries
from tablerules.engine.memo import Memo
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.showing import Holder, Showing
from tablerules.engine.sight import Sight

LOG_LINES = 10
_encode = json.Encoder().encode


class _Scene(Struct):
    """The part of a view that all seats with the same sight share, encoded once."""

    phase: str
    turn: Raw
    order: Raw
    combatants: dict[str, Raw]
    widgets: Raw
    log: Raw


class Views:
    """Asks the rules once what there is to show. Making a seat's view then runs no rule."""

    def __init__(
        self,
        book: Rulebook,
        ids: Ids,
        recent: Sequence[tuple[int, Sequence[Entry]]],
        earlier: Memo | None,
    ) -> None:
        self.book = book
        self.game = book.table.game
        self.memo = Memo(book, earlier)
        self._showing = Showing(book, ids, self.memo)
        self.failures = self._showing.failures
        self._ids = ids
        self._recent = recent
        self._private_readers = {entry.reader for _, entries in recent for entry in entries}
        self._scenes: dict[Seat, _Scene] = {}

    def of(self, seat: Seat) -> dict[str, Any]:
        """Return the game's part of a seat's view, for msgspec to encode."""
        sight = Sight(seat, self.game.combatants)
        own = self.game.combatants.get(seat.combatant or "")
        scene = self._scene(seat if seat.is_gm or (own and own.hidden) else ONLOOKER)
        combatants = scene.combatants
        if own is not None:
            combatants = combatants | {own.id: self._combatant(own, sight)}
        fight = self.game.fight
        return {
            "seat": {"role": seat.role, "combatants": [own.id] if own else []},
            "session": self.game.era.session,
            "round": fight.round if fight else 0,
            "phase": scene.phase,
            "turn": scene.turn,
            "order": scene.order,
            "combatants": list(combatants.values()),
            "widgets": scene.widgets,
            "prompts": self._prompts_for(sight),
            "log": self._log(seat) if own and own.id in self._private_readers else scene.log,
        }

    def _scene(self, seat: Seat) -> _Scene:
        if seat not in self._scenes:
            sight = Sight(seat, self.game.combatants)
            phase, turn, order = self._fight(sight)
            self._scenes[seat] = _Scene(
                phase,
                Raw(_encode(turn)),
                Raw(_encode(order)),
                {who.id: self._combatant(who, sight) for who in sight.roster()},
                Raw(_encode(self._widgets(None, sight))),
                Raw(_encode(self._log(seat))),
            )
        return self._scenes[seat]

    def _fight(self, sight: Sight) -> tuple[str, dict[str, Any] | None, list[Raw]]:
        fight = self.game.fight
        if fight is None:
            return "idle", None, []
        order, widgets = [], self._showing.widgets
        slots = filter(None, [*fight.finished, fight.current, *fight.upcoming])
        for index, slot in enumerate(slots):
            done = index < len(fight.finished)
            inputs = fight.round, done, structs.astuple(slot), widgets.get(slot)
            key = "slot", sight.seat, index
            if row := self.memo.get(key, inputs, self._encode_slot, slot, sight, done):
                order.append(row)
        current = fight.current and self._slot(fight.current, sight)
        if not (fight.current and current):
            return "waiting", None, order
        turn = {"at": self._ids.moment(self.game), **current}
        if fight.window is not None:
            turn["window"] = fight.window
        return "acting" if fight.current.begun else "announced", turn, order

    def _encode_slot(self, slot: Slot, sight: Sight, done: bool) -> Raw | None:
        row = self._slot(slot, sight)
        return None if row is None else Raw(_encode(row | {"done": done}))

    def _slot(self, slot: Slot, sight: Sight) -> dict[str, Any] | None:
        actors = sight.actors_in(slot)
        if actors is None:
            return None
        label = sight.read_or(slot.label, "")
        row = {
            "slot": self._ids.slot(self.game, actors[0].id if actors else "", slot.part),
            "actors": [who.id for who in actors],
            "name": sight.name_together(actors) if actors else label,
            "label": label,
            "count": slot.count,
            "kind": slot.kind,
            "starts_turn": slot.starts_turn,
        }
        if slot in self._showing.widgets:
            row["widgets"] = self._widgets(slot, sight)
        return row

    def _combatant(self, who: Combatant, sight: Sight) -> Raw:
        key, widgets = ("combatant", sight.seat, who.id), self._showing.widgets.get(who.id)
        return self.memo.get(key, widgets, self._encode_combatant, who, sight)

    def _encode_combatant(self, who: Combatant, sight: Sight) -> Raw:
        row: dict[str, Any] = {
            "id": who.id,
            "name": sight.name_of(who),
            "side": who.side,
            "pc": who.pc,
            "group": sight.group_of(who),
            "defeated": who.defeated,
            "event": who.event,
            "widgets": self._widgets(who.id, sight),
        }
        if sight.controls(who):
            row["stats"] = who.stats
        if sight.is_gm:
            row.update(hidden=who.hidden, alias=who.alias, reveal=who.reveal, ref=who.ref)
        return Raw(_encode(row))

    def _widgets(self, on: Holder, sight: Sight) -> dict[str, Any]:
        audiences = sight.audiences(self.game.combatants.get(on) if isinstance(on, str) else None)
        widgets: dict[str, Any] = {}
        for shown in self._showing.widgets.get(on, ()):
            if shown.audience in audiences:
                if shown.mentioning is None:
                    widgets[shown.key] = shown.encoded
                elif body := _read_widget(shown.mentioning, sight):
                    widgets[shown.key] = body
        return widgets

    def _prompts_for(self, sight: Sight) -> list[dict[str, Any]]:
        rows = []
        for prompt_id, prompt in self._showing.prompts:
            if sight.controls(prompt.who):
                text = sight.read_or(prompt.text, None)
                choices = [
                    {"value": choice.value, "label": label}
                    for choice in prompt.choices
                    if (label := sight.read_or(choice.label, None))
                ]
                if text and choices:
                    asked = prompt.who and prompt.who.id
                    rows.append({"id": prompt_id, "for": asked, "text": text, "choices": choices})
        return rows

    def _log(self, seat: Seat) -> list[dict[str, Any]]:
        lines: list[dict[str, Any]] = []
        roster = self.game.combatants
        for rev, entries in reversed(self._recent):
            key = "log", seat, rev
            lines[:0] = self.memo.get(key, entries, read_entries, rev, entries, seat, roster)
            if len(lines) >= LOG_LINES:
                break
        return lines[-LOG_LINES:]


def _read_widget(body: dict[str, Any], sight: Sight) -> dict[str, Any] | None:
    if body["type"] == "names":
        seen = sorted(sight.among(body["value"]), key=lambda who: sight.name_of(who).casefold())
        names = ", ".join(map(sight.name_of, seen))
        label = sight.read_or(body["label"], "")
        return body | {"label": label, "value": [who.id for who in seen], "text": names}
    read: dict[str, Any] | None = sight.read_or(body, None)
    return read
