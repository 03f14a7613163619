"""Keeping each turn's record in step with the fight."""

from dataclasses import dataclass, field

from tablerules import Combatant, Refused, Rule, Slot, hook
from tablerules_plugins.counted_order import CountedOrder, nearest_counted_slot
from tablerules_plugins.segmented_time.timeline import Timeline
from tablerules_plugins.segmented_time.turn import Step, Turn


@dataclass
class State:
    round: int | None = None
    """The round that the rest is about."""
    length: int = 0
    turns: dict[str, list[Turn]] = field(default_factory=dict)
    """By combatant, the turns in which something has been done. Others follow the order."""
    put_off: list[str] = field(default_factory=list)
    """Those who are waiting with a whole turn still unspent."""


class Clock(Rule[State]):
    """The hooks of `SegmentedTime` that spread turns over a round and carry them into the next."""

    @hook
    def shape_round(self, slots: list[Slot]) -> None:
        state = self.state
        if not (state.length and self._has_started()):
            state.length = self._highest_initiative()
        slots[:] = Timeline(self.table, state.turns, state.length).lay_out(slots, self._new_turn)

    @hook
    def slot_begun(self, slot: Slot) -> None:
        for actor in slot.actors:
            if found := self._find(actor, slot):
                found[1].status = "begun"
            elif slot.extra and slot.starts_turn:
                self._record(self.table[actor], slot)

    @hook
    def slot_ended(self, slot: Slot) -> None:
        for actor in slot.actors:
            who = self.table[actor]
            _, step = self._record(who, slot)
            if step.is_open:
                step.status = "done"
                if step.doing == "spell":
                    self.table.log(f"{who}'s {step.label} goes off", kind="spell")

    @hook
    def carries_turn_over(self, who: Combatant) -> bool | None:
        return any(turn.overflow for turn in self.state.turns.get(who.id, ())) or None

    @hook
    def round_started(self) -> None:
        self.state.round, self.state.length = self.turns.round, 0

    @hook
    def round_ended(self) -> None:
        self.state.turns = {
            actor: carried
            for actor, turns in self.state.turns.items()
            if (carried := [turn for turn in turns if turn.carry_over()])
        }

    @hook
    def fight_started(self) -> None:
        self._forget()

    @hook
    def fight_ended(self) -> None:
        self._forget()

    @hook
    def combatant_changed(self, who: Combatant) -> None:
        if who.defeated:
            for turn in self.state.turns.get(who.id, ()):
                if spell := turn.spell:
                    self.table.log(f"{who}'s {spell.label} is lost as they fall", kind="disrupted")
                turn.stop()

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self.state.turns.pop(who.id, None)

    @hook
    def rules_changed(self) -> None:
        """Catch up with a round that was under way: a turn that was played whole stays played."""
        state, turns = self.state, self.turns
        if not turns.in_fight:
            return
        if state.round != turns.round:
            self._forget()
            state.round = turns.round
        state.length = state.length or self._highest_initiative()
        self._lose_what_passed_while_off()
        for slot in turns.finished:
            for actor in slot.actors:
                was_played_whole = self._find(actor, slot) is None
                turn, step = self._record(self.table[actor], slot)
                step.status = "done" if step.is_open else step.status
                if was_played_whole:
                    turn.stop()

    @hook(optionalhook=True)
    def wait_started(self, who: Combatant, slot: Slot) -> None:
        """Someone who waits before doing anything puts off their whole turn."""
        turn, step = self._record(who, slot)
        if step.doing != "attack":
            busy = "moving" if step.doing == "move" else "casting"
            raise Refused(f"{who} is {busy} in this slot, so cannot give it up.")
        if step.part == turn.part and turn.attacks > 1:
            turn.stop()
            self.state.put_off = sorted({*self.state.put_off, who.id})
            self.turns.replan()

    @hook(optionalhook=True)
    def wait_ended(self, who: Combatant, slot: Slot | None) -> None:
        if who.id in self.state.put_off:
            self.state.put_off.remove(who.id)
            if slot is not None and slot.extra:
                self._record(who, slot, whole=True)

    def _has_started(self) -> bool:
        """Whether the order is settled. Until then a joker may be placed, or a roll typed in."""
        fight = self.turns.require_fight()
        announced = fight.current or any(slot.announcements for slot in fight.upcoming)
        return bool(fight.finished or (announced and not fight.from_the_top))

    def _lose_what_passed_while_off(self) -> None:
        queue = [*self.turns.finished, *filter(None, [self.turns.current]), *self.turns.upcoming]
        queued = {(actor, slot.part) for slot in queue for actor in slot.actors}
        for actor, turns in list(self.state.turns.items()):
            who = self.table.get(actor)
            if who is None or who.defeated:
                del self.state.turns[actor]
                continue
            present = self._present_count(who)
            for turn in turns:
                for step in turn.steps:
                    passed = turn.in_round(step.count, self.state.length) > present
                    if passed and step.is_open and (actor, step.part) not in queued:
                        step.status = "lost"

    def _present_count(self, who: Combatant) -> int:
        slot = nearest_counted_slot(self.table, who)
        return self.state.length if slot is None or slot.count is None else slot.count

    def _find(self, actor: str, slot: Slot) -> tuple[Turn, Step] | None:
        turns = self.state.turns.get(actor, ())
        return next(((t, step) for t in turns for step in t.steps if step.part == slot.part), None)

    def _record(self, who: Combatant, slot: Slot, *, whole: bool = False) -> tuple[Turn, Step]:
        """Return a slot's turn and step. Once recorded, a turn no longer follows the order.

        A slot that another rule added is worth one attack, unless it is a whole turn.
        """
        if found := self._find(who.id, slot):
            return found
        start = self._present_count(who) if slot.count is None else slot.count
        attacks = None if whole or slot.starts_turn else 1
        turn = self._new_turn(who, slot.part, max(1, start), attacks)
        turn.steps[0].status = "begun" if slot.begun else "due"
        if who.defeated:
            turn.stop()
        self.state.turns.setdefault(who.id, []).append(turn)
        if slot.extra:
            self.turns.replan()
        return turn, turn.steps[0]

    def _new_turn(self, who: Combatant, part: str, start: int, attacks: int | None = None) -> Turn:
        # Someone who came above the top count in mid-round has a round as long as their count.
        length = max(self.state.length, start)
        attacks = attacks or who.stats.get("attacks") or 1
        turn = Turn(part, start, length, attacks, self.options["spread"])
        turn.plan_attacks()
        return turn

    def _highest_initiative(self) -> int:
        standing = self.table.need(CountedOrder).standing()
        return max([1, *(spot.count for _, spot, _ in standing if not spot.provisional)])

    def _forget(self) -> None:
        state = self.state
        state.round, state.length, state.turns, state.put_off = None, 0, {}, []
