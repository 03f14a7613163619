"""A blind draw: one card for each combatant or group."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import Audience, Button, Names, Place, Rule, Slot, Widget, command, hook


@dataclass
class State:
    cards: list[str] = field(default_factory=list)
    """By `Place.key`, drawn ones first. Nothing that is shown may depend on the others' order."""
    round: int = 0
    """The round that they were shuffled for, which may have passed while the rule was off."""


class InitiativeDeck(Rule[State]):
    """Turn order from a deck with one card for each combatant or group. Nobody, the GM included,
    knows who is next until the card is drawn.
    """

    @command()
    def shuffle(self) -> None:
        """Shuffle the undrawn cards, for use after an undo has shown one."""
        self.turns.require_fight()
        del self.state.cards[self._count_drawn(self._reached()) :]
        self.turns.replan()
        self.table.log("The undrawn initiative cards are shuffled", kind="shuffled")

    @hook
    def round_started(self) -> None:
        self.state.cards.clear()
        self.table.log("The initiative deck is shuffled", kind="shuffled")

    @hook
    def order_expired(self) -> None:
        self.state.cards.clear()

    @hook
    def plan_round(self) -> list[Slot]:
        state = self.state
        if state.round != self.turns.round:
            state.cards, state.round = [], self.turns.round
        # The defeated keep their cards, as at a real table: healed in time, they still act.
        places = {place.key: place for place in self.table.places(with_defeated=True)}
        state.cards = [key for key in state.cards if key in places]
        dealt = set(state.cards)
        if arrivals := [place for key, place in places.items() if key not in dealt]:
            self._shuffle_in(arrivals)
        return [Slot(places[key].ids, face_down=True) for key in state.cards]

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.turns.in_fight:
            left = sorted({actor for slot in self.turns.upcoming for actor in slot.actors})
            yield Names("left", "Still to act", left, face_down=True, audience=Audience.EVERYONE)
            yield Button("shuffle", "Shuffle the deck", "shuffle", enabled=len(left) > 1)

    def _shuffle_in(self, arrivals: list[Place]) -> None:
        cards, reached = self.state.cards, self._reached()
        # Whoever acted under another order, or in another group, counts as drawn.
        cards[:0] = [place.key for place in arrivals if place.key in reached]
        arrivals = [place for place in arrivals if place.key not in reached]
        drawn = self._count_drawn(reached)
        if drawn < len(cards):
            for place in arrivals:
                cards.insert(self.chance.number(drawn, len(cards)), place.key)
        else:
            self.chance.shuffle(arrivals)
            cards += [place.key for place in arrivals]

    def _reached(self) -> set[str]:
        """Return the cards whose turn has come in its order, and not by cutting in."""
        turns = self.turns
        return {
            self.table[actor].place_key
            for slot in (*turns.finished, turns.current, *turns.upcoming)
            if slot is not None and slot.announcements and not slot.out_of_turn
            for actor in slot.actors
        }

    def _count_drawn(self, reached: set[str]) -> int:
        return max((n for n, key in enumerate(self.state.cards, 1) if key in reached), default=0)
