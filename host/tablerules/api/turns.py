"""The fight as a rule sees it: a queue of slots, and the few ways to change it."""

from typing import TYPE_CHECKING

from msgspec import structs

from tablerules.api.combatants import Combatant
from tablerules.api.errors import Refused
from tablerules.api.slots import Slot
from tablerules.api.state import Fight

if TYPE_CHECKING:
    from tablerules.api.table import Table


class Turns:
    """This round's slots. The host announces the next one when a command leaves none current."""

    def __init__(self, table: "Table") -> None:
        self._table = table

    @property
    def in_fight(self) -> bool:
        return self._table.game.fight is not None

    @property
    def round(self) -> int:
        """The round's number, or 0 outside a fight. Set it only in `fight_started`."""
        fight = self._table.game.fight
        return fight.round if fight else 0

    @round.setter
    def round(self, number: int) -> None:
        self.require_fight().round = number

    @property
    def finished(self) -> list[Slot]:
        """This round's slots that are over."""
        fight = self._table.game.fight
        return fight.finished if fight else []

    @property
    def current(self) -> Slot | None:
        """The slot that is announced or, once its `begun` is true, being acted."""
        fight = self._table.game.fight
        return fight.current if fight else None

    @property
    def upcoming(self) -> list[Slot]:
        """The slots still to come, face-down ones included."""
        fight = self._table.game.fight
        return fight.upcoming if fight else []

    @property
    def known_current(self) -> Slot | None:
        """`current` as the command's sender knows it: to a player, a hidden turn is no turn.

        Decide a player's command on this, or its refusals would give hidden combatants away.
        """
        slot, seat = self.current, self._table.seat
        if slot is None or seat.is_gm or seat.combatant in slot.actors or not self.is_secret(slot):
            return slot
        return None

    def is_secret(self, slot: Slot) -> bool:
        """Whether all the slot's actors are hidden, so that nothing shown may depend on it."""
        return bool(slot.actors) and all(self._table[actor].hidden for actor in slot.actors)

    def next_slot_of(self, who: Combatant) -> Slot | None:
        """Return the first upcoming slot that `who` acts in."""
        return next((slot for slot in self.upcoming if who.id in slot.actors), None)

    def missed_turn(self, who: Combatant) -> bool:
        """Whether `who` arrived after their place in this round had passed."""
        fight = self._table.game.fight
        return fight is not None and who.id in fight.missed

    def require_fight(self) -> Fight:
        """Refuse the command unless a fight is on."""
        fight = self._table.game.fight
        if fight is None:
            raise Refused("There is no fight on.")
        return fight

    def require_turn(self, who: Combatant) -> Slot:
        """Refuse the command unless `who` has the current slot; begin that slot and return it."""
        slot = self.require_fight().current
        if slot is None or who.id not in slot.actors:
            raise Refused(f"It is not {who}'s turn.")
        self.begin()
        return slot

    def replan(self, *, from_the_top: bool = False) -> None:
        """Have the rest of the round planned again before the command ends.

        Nobody loses or gains a turn by it: what was played stays played, and a slot that moves to
        a moment already past comes next. With `from_the_top`, while no slot of the round is over,
        the current one moves too.
        """
        if fight := self._table.game.fight:
            fight.needs_plan = True
            fight.from_the_top |= from_the_top

    def queue_next(self, slot: Slot, *, only: Combatant | None = None) -> Slot:
        """Make an upcoming slot, or a new one, follow the current slot, and return it.

        With `only`, that combatant leaves a shared slot and goes alone.
        """
        fight = self.require_fight()
        if slot not in fight.upcoming:
            taken = [*fight.finished, fight.current, *fight.upcoming]
            parts = {other.part for other in taken if other and other.extra}
            slot.part = next(p for n in range(len(parts) + 1) if (p := f"extra-{n}") not in parts)
            slot.extra = True
        elif only is not None and slot.actors != [only.id]:
            slot.actors = [actor for actor in slot.actors if actor != only.id]
            slot = structs.replace(slot, actors=[only.id])
        else:
            fight.upcoming.remove(slot)
        slot.out_of_turn, slot.face_down = True, False
        fight.upcoming.insert(0, slot)
        return slot

    def cut_in(self, slot: Slot, *, only: Combatant | None = None) -> Slot:
        """Like `queue_next`, but ahead of the current slot, which comes back afterwards."""
        fight = self.require_fight()
        if fight.current is not None:
            fight.upcoming.insert(0, fight.current)
            fight.current = None
        return self.queue_next(slot, only=only)

    def begin_for(self, who: Combatant) -> None:
        """Begin the current slot if `who` is announced in it. Call this when they do something."""
        if self.current is not None and who.id in self.current.actors:
            self.begin()

    def begin(self) -> None:
        """Begin the current slot, if it is only announced."""
        table, fight = self._table, self.require_fight()
        slot = fight.current
        if slot is None or slot.begun:
            return
        slot.begun, fight.window = True, None
        if slot.starts_turn and slot.actors:
            starting = [actor for actor in slot.actors if actor not in fight.put_back]
            fight.put_back = [actor for actor in fight.put_back if actor not in slot.actors]
            self._end_turns(fight, starting)
            table.log(f"{slot}'s turn", kind="turn-started")
            fight.open_turns += starting
            for actor in starting:
                table.host_hooks.turn_started(who=table[actor])
        else:
            doing = f"{slot}: {slot.label or slot.kind}" if slot.actors else slot.label
            table.log(doing, kind="slot-started")
        table.host_hooks.slot_begun(slot=slot)

    def end_slot(self, *, only: Combatant | None = None) -> None:
        """End the current slot, beginning it first if need be.

        With `only`, that combatant is finished and the others in a shared slot carry on.
        """
        fight = self.require_fight()
        if fight.current is not None and not fight.current.begun:
            self.begin()
        slot = fight.current
        if slot is None:
            return
        if only is not None and slot.actors != [only.id]:
            slot.actors = [actor for actor in slot.actors if actor != only.id]
            slot = structs.replace(slot, actors=[only.id])
        else:
            fight.current = None
        fight.finished.append(slot)
        fight.unconfirmed = False
        self._table.host_hooks.slot_ended(slot=slot)
        self._end_turns(fight, self._not_carried(_turns_over(slot.actors, fight.upcoming)))

    def end_round(self) -> None:
        """Drop the slots that have not been played, and go on to the next round."""
        fight = self.require_fight()
        if fight.current is not None and fight.current.begun:
            self.end_slot()
        fight.current, fight.upcoming, fight.round_over = None, [], True
        fight.put_back = []
        self._end_turns(fight, self._not_carried(fight.open_turns))

    def _not_carried(self, actors: list[str]) -> list[str]:
        table = self._table
        return [a for a in actors if not table.host_hooks.carries_turn_over(who=table[a])]

    def _end_turns(self, fight: Fight, actors: list[str]) -> None:
        open_turns = fight.open_turns
        for actor in actors:
            if actor in open_turns:
                open_turns.remove(actor)
                self._table.host_hooks.turn_ended(who=self._table[actor])


def _turns_over(actors: list[str], upcoming: list[Slot]) -> list[str]:
    """Return the actors whose next slot, if they have one, does not carry on their turn."""
    for later in upcoming:
        if not later.starts_turn:
            following = {a: slot for slot in reversed(upcoming) for a in slot.actors}
            return [a for a in actors if a not in following or following[a].starts_turn]
    return list(actors)
