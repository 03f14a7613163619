"""The hooks through which other rules change the deck and the deal."""

from dataclasses import dataclass, field

from tablerules import Place, hookspec
from tablerules_plugins.card_initiative.cards import Card
from tablerules_plugins.card_initiative.pile import Pile


@dataclass(slots=True)
class Deal:
    """One place's hand, while it is being dealt."""

    place: Place
    pile: Pile
    size: int
    """How many cards to deal."""
    keeps_worst: bool
    keeps: int = 1
    """How many to keep. With 0 the place is dealt nothing, and has no slot."""
    cards: list[Card] = field(default_factory=list)
    kept: list[Card] = field(default_factory=list)
    """Each card here gives the place one slot. The first is the one that rules can move."""

    def draw(self) -> Card | None:
        """Deal one more card into `cards`; None if they already hold one of everything."""
        before = len(self.cards)
        self.cards = self.pile.deal(1, self.cards)
        return self.cards[-1] if len(self.cards) > before else None


class CardHooks:
    @hookspec
    def build_deck(self, deck: list[Card]) -> None:
        """Add cards to the deck, or take some out, in place."""

    @hookspec
    def size_hand(self, deal: Deal) -> None:
        """Change `size`, `keeps` or `keeps_worst` before the cards are dealt."""

    @hookspec
    def keep_cards(self, deal: Deal) -> None:
        """Change `deal.kept`, which starts as the best or the worst of the cards."""

    @hookspec(firstresult=True)
    def keeps_discards(self, dealt: list[Card]) -> bool | None:
        """Return True to deal the next order from what is left, and not from a shuffled deck.

        `dealt` is every card that is out of the pile.
        """
