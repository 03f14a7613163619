"""Where the cards are. Each is in a hand, in the discards, or else in the pile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tablerules import Audience, Chance, Table
from tablerules_plugins.card_initiative.cards import Card
from tablerules_plugins.counted_order import Standings


@dataclass(slots=True)
class Hand:
    dealt: list[str]
    """A record only: those that were not kept have gone to the discards."""
    kept: list[str]


@dataclass
class State(Standings):
    hands: dict[str, Hand] = field(default_factory=dict)
    """By `Place.key`."""
    discards: list[str] = field(default_factory=list)
    decks: int = 1
    ran_out: bool = False
    """Whether the pile was used up in dealing this order."""

    def out_of_pile(self) -> list[str]:
        return [*self.discards, *(code for hand in self.hands.values() for code in hand.kept)]

    def discard(self, key: str) -> None:
        """Take a place's cards away. It is dealt in again when the round is next planned."""
        self.positions.pop(key, None)
        if hand := self.hands.pop(key, None):
            self.discards += hand.kept


class Pile:
    """The undealt cards, for one deal. It has no order to save or to leak: each draw is random."""

    def __init__(
        self, state: State, deck: Mapping[str, Card], chance: Chance, table: Table
    ) -> None:
        self._state, self._deck, self._chance, self._table = state, deck, chance, table
        self._codes = list(deck) * state.decks
        if out := state.out_of_pile():
            self._codes = list((Counter(self._codes) - Counter(out)).elements())

    def deal(self, number: int, hand: Sequence[Card] = ()) -> list[Card]:
        """Return `hand` with `number` more cards, none twice, as far as one deck allows."""
        pile, deck, draw = self._codes, self._deck, self._chance.draw
        cards = {card.code: card for card in hand}
        size, twins = min(len(cards) + number, len(deck)), []
        while len(cards) < size:
            if not pile:
                self._refill()
            code = draw(pile)
            if code in cards:
                twins.append(code)
            else:
                cards[code] = deck[code]
        pile += twins
        return list(cards.values())

    def _refill(self) -> None:
        state = self._state
        state.ran_out = True
        if state.discards:
            kind = "shuffled"
            text = f"The deck ran out: {len(state.discards)} discarded cards are shuffled back"
            self._codes += state.discards
            state.discards = []
        else:
            kind, text = "deck-added", "Too few cards are left: another deck is shuffled in"
            self._codes += self._deck
            state.decks += 1
        # Only the GM is told, since players could count the cards and find hidden hands.
        self._table.log(text, kind=kind, to=Audience.GM)
