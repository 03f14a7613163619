"""A blind draw: one card for each combatant or group."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import (
    Audience,
    Button,
    Names,
    Place,
    Rule,
    Slot,
    Widget,
    command,
    hook,
)


@dataclass
class State:
    drawn: list[str] = field(default_factory=list)
    """This round's cards, by `Place.key`, first to last."""
    undrawn: list[str] = field(default_factory=list)
    """Top first. Nothing that is shown may depend on this order."""


class InitiativeDeck(Rule[State]):
    """Turn order from a deck with one card for each combatant or group. Nobody, the GM included,
    knows who is next until the card is drawn.
    """

    @command()
    def shuffle(self) -> None:
        """Shuffle the undrawn cards, for use after an undo has shown one."""
        self.turns.require_fight()
        self.state.undrawn.clear()
        self.turns.replan()
        self.table.log("The undrawn initiative cards are shuffled", kind="shuffled")

    @hook
    def round_started(self) -> None:
        self.order_expired()
        self.table.log("The initiative deck is shuffled", kind="shuffled")

    @hook
    def order_expired(self) -> None:
        self.state.drawn.clear()
        self.state.undrawn.clear()

    @hook
    def plan_round(self) -> list[Slot]:
        state = self.state
        # The defeated keep their cards, so that being healed is not a second chance to go early.
        places = {place.key: place for place in self.table.places(with_defeated=True)}
        dealt = {*state.drawn, *state.undrawn}
        self._shuffle_in([place for key, place in places.items() if key not in dealt])
        cards = [key for key in state.drawn + state.undrawn if key in places]
        return [Slot(places[key].ids, face_down=True) for key in cards]

    @hook
    def slot_announced(self, slot: Slot) -> None:
        if slot.out_of_turn or not slot.actors:
            return
        state, key = self.state, self.table[slot.actors[0]].place_key
        if key in state.undrawn:
            state.undrawn.remove(key)
            state.drawn.append(key)

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.turns.in_fight:
            left = {
                actor for slot in self.turns.upcoming if slot.face_down for actor in slot.actors
            }
            ids = [who.id for who in self.table.combatants if who.id in left]
            yield Names("left", "Still to act", ids, face_down=True, audience=Audience.EVERYONE)
            yield Button("shuffle", "Shuffle the deck", "shuffle", enabled=len(ids) > 1)

    def _shuffle_in(self, arrivals: list[Place]) -> None:
        undrawn = self.state.undrawn
        if undrawn:
            for place in arrivals:
                undrawn.insert(self.chance.number(0, len(undrawn)), place.key)
        elif arrivals:
            self.chance.shuffle(arrivals)
            undrawn += [place.key for place in arrivals]
