"""Moving, casting and disrupting, and what there is to show of them."""

from collections.abc import Iterator
from math import floor

from tablerules import (
    Audience,
    Badge,
    Button,
    Combatant,
    Counter,
    Figure,
    Finding,
    Refused,
    Slot,
    Tally,
    Widget,
    command,
    fields,
    hook,
    player_command,
)
from tablerules_plugins.character_sheet import movement
from tablerules_plugins.counted_order import CountedOrder
from tablerules_plugins.segmented_time.clock import Clock
from tablerules_plugins.segmented_time.turn import CARRIED, SLACK, Step, Turn


class SegmentedTime(Clock):
    """Turns initiative into elapsed time: attacks are spread over the round, and moving and
    casting take their share of it.
    """

    needs = ("character-sheet", "counts")
    option_fields = {
        "spread": fields.Flag(
            "Off puts a whole turn on one count, as the d20 rules are usually read.", default=True
        ),
    }

    @hook
    def check_ruleset(self) -> None:
        order = self.table.rule(CountedOrder)
        if order is None or not order.counts_down:
            raise Refused(
                f"`{self.name}` counts each round down, so it needs an order in which the highest "
                "roll or card goes first."
            )

    @player_command(who=fields.Who(), distance=fields.Number("How far they move.", low=0.1))
    def move(self, who: Combatant, distance: float) -> None:
        """Spend the current slot moving. Attacks wait for the arrival, and some may be lost."""
        slot, turn, step = self._act(who)
        full = movement(who.stats)
        if full is None:
            raise Refused(f"{who} has no `movement` or `speed`. Add one to their stats.")
        if distance > (left := full * (1 - step.share + SLACK)):
            raise Refused(f"{who} has time to move only {floor(left * 10) / 10:g} in this turn.")
        step.moved += distance
        lost = turn.move(step, distance / full, f"Moves {step.moved:g}")
        arrival = f", arriving on {self._when(turn, turn.count_at(step.share))}"
        self.table.log(f"{who} moves {distance:g}{arrival if turn.spread else ''}", kind="moved")
        if lost:
            self.table.log(_why_lost(who, turn, lost, step.share), kind="attack-lost")
        self._show(slot, step)

    @player_command(
        who=fields.Who(),
        spell=fields.Text("The spell's name.", longest=60),
        time=fields.OneOf("How long it takes to cast.", ["instant", "round"], default="instant"),
    )
    def cast(self, who: Combatant, spell: str, time: str = "instant") -> None:
        """Cast a spell in place of the attacks that are left."""
        slot, turn, step = self._act(who)
        if not turn.open_attacks:
            raise Refused(f"{who} has no time left in this turn to cast.")
        casting = turn.open_attacks[0]
        cast_on = casting.count
        going_off = turn.cast(spell, instant=time == "instant")
        if casting is step and slot.out_of_turn and (now := self._count_cut_into()) is not None:
            cast_on = max(cast_on, turn.from_round(now, self.state.length))
            if time == "instant":
                going_off.count = cast_on
        text = (
            f"{who} casts {spell} on {self._when(turn, cast_on)}; "
            f"it will go off last on {self._when(turn, going_off.count)}"
        )
        self.table.log(text, kind="casting")
        self._show(slot, step)

    @command(who=fields.Who("The caster."))
    def disrupt(self, who: Combatant) -> None:
        """Stop a spell that has not gone off yet."""
        self.turns.require_fight()
        casting = [(t, t.spell) for t in self.state.turns.get(who.id, ()) if t.spell]
        if not casting:
            raise Refused(f"{who} is not casting a spell.")
        turn, spell = casting[0]
        turn.stop()
        self.table.log(f"{who}'s {spell.label} is disrupted", kind="disrupted")
        self.turns.replan()
        slot = self.turns.current
        if slot and slot.begun and slot.part == spell.part and who.id in slot.actors:
            slot.label = f"{spell.label}, disrupted"
            self.turns.end_slot()

    @hook
    def widgets(self) -> Iterator[Widget]:
        if not self.turns.in_fight:
            return
        state, everyone, owner = self.state, Audience.EVERYONE, Audience.OWNER
        # It may be a hidden combatant's initiative.
        yield Counter("length", "Counts in the round", state.length, audience=Audience.GM)
        for slot in filter(None, [*self.turns.finished, self.turns.current]):
            if slot.kind != "attack" and (until := self._until(slot)) is not None:
                text = None if until >= 1 else "next round"
                yield Counter(
                    "until", "Until", max(0, until), None, text, on=slot, audience=everyone
                )
        for who in self.table.combatants:
            for turn in state.turns.get(who.id, ()):
                if spell := turn.spell:
                    text = f"Casting {spell.label}"
                    yield Badge("casting", "Spell", text, "warning", on=who, audience=everyone)
                    yield Button("disrupt", "Disrupt", "disrupt", on=who)
            if who.pc and not who.defeated:
                can_move, can_cast = self._can_move_and_cast(who)
                yield Button("move", "Move", "move", {}, can_move, on=who, audience=owner)
                yield Button("cast", "Cast", "cast", {}, can_cast, on=who, audience=owner)

    @hook
    def tally_round(self, tally: Tally) -> None:
        for slot in self.turns.finished:
            if slot.actors and slot.count is not None:
                tally[slot.count] += 1
                tally["carried"] += slot.part.startswith(CARRIED)

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        counts = sorted((key for key in tally if isinstance(key, int)), reverse=True)
        loads = [Figure(str(count), tally[count] / rounds) for count in counts]
        carried = f"{tally['carried'] / rounds:.1f} a round are carried over from the round before."
        text = f"Slots on each count of an average round. {carried}"
        yield Finding("Load on each count", text, loads, chart="distribution")
        yield Finding("Moves and spells", "In a play-test everyone stands still and attacks.")

    def _act(self, who: Combatant) -> tuple[Slot, Turn, Step]:
        """Return the slot, turn and step in which `who` may now move or cast, or refuse."""
        slot = self.turns.require_turn(who)
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        turn, step = self._record(who, slot)
        if turn.spell:
            raise Refused(f"{who} is casting {turn.spell.label}.")
        if step.doing == "casting" or not step.is_open:
            raise Refused(f"{who} has no time left in this turn.")
        return slot, turn, step

    def _count_cut_into(self) -> int | None:
        """Return the count that the round is really on, while a slot is taken out of turn."""
        turns = self.turns
        in_turn = (s for s in turns.upcoming if not (s.out_of_turn or turns.is_secret(s)))
        return next((slot.count for slot in in_turn), None)

    def _can_move_and_cast(self, who: Combatant) -> tuple[bool, bool]:
        slot = self.turns.current
        if slot is None or who.id not in slot.actors:
            return False, False
        mobile = bool(movement(who.stats))
        if (found := self._find(who.id, slot)) is None:
            return mobile, True
        turn, step = found
        free = not turn.spell and step.doing != "casting" and step.is_open
        return free and mobile and step.share < 1 - SLACK, free and bool(turn.open_attacks)

    def _until(self, slot: Slot) -> int | None:
        """Return the count on which a slot's move arrives or its spell goes off."""
        actor = min(slot.actors, key=lambda each: self.table[each].hidden, default="")
        match self._find(actor, slot):
            case turn, step if step.doing == "move":
                return turn.in_round(turn.count_at(step.share), self.state.length)
            case turn, step if step.doing == "casting" and turn.spell:
                return turn.in_round(turn.spell.count, self.state.length)
        return None

    def _when(self, turn: Turn, count: int) -> str:
        count = turn.in_round(count, self.state.length)
        return str(count) if count >= 1 else f"{count + turn.length} of the next round"

    def _show(self, slot: Slot, step: Step) -> None:
        self.turns.replan()
        # Planning updates every slot but those that were added outside the plan.
        if slot.extra and step.doing != "attack":
            slot.kind, slot.label = step.kind, step.label


def _why_lost(who: Combatant, turn: Turn, lost: list[int], arrival: float) -> str:
    if arrival >= 1 - SLACK:
        return f"{who} has no attack left: the move takes the rest of their round"
    first, last = lost[0] + 1, lost[-1] + 1
    which = f"attack {last}" if first == last else f"attacks {first} to {last}"
    return (
        f"{who} loses {which} of {turn.attacks}: the move ends {arrival:.0%} of the way through "
        f"their round, and the time for attack {last} ran out at {last / turn.attacks:.0%}"
    )
