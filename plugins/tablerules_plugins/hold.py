"""Giving up a slot now, to take it later."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import (
    Audience,
    Badge,
    Button,
    Combatant,
    Refused,
    Rule,
    Slot,
    Text,
    Widget,
    fields,
    hook,
    hookspec,
    player_command,
)
from tablerules_plugins.counted_order import CountedOrder, nearest_counted_slot


@dataclass
class State:
    waiting: dict[str, str | None] = field(default_factory=dict)
    """What each waiting combatant is waiting for, if they said."""


class HoldHooks:
    @hookspec
    def wait_started(self, who: Combatant, slot: Slot) -> None:
        """`who` is about to give up the current slot. Raise `Refused` if they cannot."""

    @hookspec
    def wait_ended(self, who: Combatant, slot: Slot | None) -> None:
        """`who` is about to act in `slot` or, with None, has lost the chance."""


class Hold(Rule[State]):
    """Lets anyone wait instead of acting, and step in later, just before whatever is about to
    happen.
    """

    hookspecs = HoldHooks
    option_fields = {
        "lapses": fields.Flag("Whether an unused hold is lost at their next turn.", default=True),
    }

    def is_waiting(self, who: Combatant) -> bool:
        return who.id in self.state.waiting

    @player_command(
        who=fields.Who(),
        trigger=fields.Text("What they are waiting for.", default=None, longest=200),
    )
    def wait(self, who: Combatant, trigger: str | None = None) -> None:
        """Give up the current slot, to take it later."""
        slot = self.turns.require_turn(who)
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        self.table.hooks(HoldHooks).wait_started(who=who, slot=slot)
        self.state.waiting[who.id] = trigger
        self.table.log(f"{who} waits", kind="waiting")
        if trigger:
            self.table.log(f"{who} is waiting for: {trigger}", kind="waiting", to=_told_of(who))
        self.turns.end_slot(only=who)

    @player_command(who=fields.Who())
    def act(self, who: Combatant) -> None:
        """Stop waiting, and act just before whatever is about to happen."""
        self.turns.require_fight()
        if not self.is_waiting(who):
            raise Refused(f"{who} is not waiting.")
        if self._is_up(who):
            raise Refused(f"It is already {who}'s turn.")
        beside = nearest_counted_slot(self.table, who)
        order = self.table.rule(CountedOrder)
        slot, on_count = None, ""
        if order and beside and order.position_of(who):
            order.move_before(who, beside)
            on_count = f", on {beside.count}"
            # Their turn in this round now falls here, so if it is still to come, this is it.
            slot = next((s for s in self.turns.upcoming if _is_first_turn(s, who)), None)
        self.table.log(f"{who} stops waiting and acts{on_count}", kind="hold-taken")
        slot = slot or self._held_slot(who, beside.count if beside else None)
        self._stop_waiting(who, self.turns.cut_in(slot, only=who))

    @hook
    def turn_started(self, who: Combatant) -> None:
        if self.options["lapses"] and self.is_waiting(who):
            self.table.log(f"{who}'s hold lapses unused", kind="hold-lapsed")
            self._stop_waiting(who)

    @hook
    def combatant_changed(self, who: Combatant) -> None:
        if who.defeated:
            self._stop_waiting(who)

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self._stop_waiting(who)

    @hook
    def fight_ended(self) -> None:
        self.state.waiting.clear()

    @hook
    def rules_changed(self) -> None:
        waiting = self.state.waiting
        for gone in waiting.keys() - {who.id for who in self.table.combatants if not who.defeated}:
            del waiting[gone]

    @hook
    def widgets(self) -> Iterator[Widget]:
        if not self.turns.in_fight:
            return
        waiting, owner = self.state.waiting, Audience.OWNER
        for who in self.table.combatants:
            if who.id in waiting:
                yield Badge("waiting", "Hold", "Waiting", on=who, audience=Audience.EVERYONE)
                if trigger := waiting[who.id]:
                    yield Text("trigger", "Waiting for", trigger, on=who, audience=_told_of(who))
                live = not self._is_up(who)
                yield Button("act", "Act now", "act", {}, live, True, on=who, audience=owner)
            if who.pc and not who.defeated:
                yield Button("wait", "Wait", "wait", {}, self._is_up(who), on=who, audience=owner)

    def _is_up(self, who: Combatant) -> bool:
        return self.turns.current is not None and who.id in self.turns.current.actors

    def _held_slot(self, who: Combatant, count: int | None) -> Slot:
        # Effects tick once a round, so it starts a turn only for someone who has no other.
        slots = [*self.turns.finished, *self.turns.upcoming]
        has_turn = any(slot.starts_turn and who.id in slot.actors for slot in slots)
        return Slot([who.id], "Held action", count, starts_turn=not has_turn)

    def _stop_waiting(self, who: Combatant, slot: Slot | None = None) -> None:
        if self.is_waiting(who):
            del self.state.waiting[who.id]
            self.table.hooks(HoldHooks).wait_ended(who=who, slot=slot)


def _is_first_turn(slot: Slot, who: Combatant) -> bool:
    return slot.part == "turn" and who.id in slot.actors and not slot.begun


def _told_of(who: Combatant) -> Audience:
    """Players say aloud what they are waiting for; the GM's creatures do not."""
    return Audience.EVERYONE if who.pc else Audience.GM
