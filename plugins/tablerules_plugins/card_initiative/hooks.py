"""The hooks through which other rules change the deck and the deal."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tablerules import Place, hookspec
from tablerules_plugins.card_initiative.cards import Card


@dataclass(slots=True)
class Deal:
    """One place's hand, while it is being dealt."""

    place: Place
    size: int
    """How many cards to deal. With 0 the place gets no card, and no slot."""
    draw: Callable[[], Card]
    """Deals one more card into `cards`."""
    cards: list[Card] = field(default_factory=list)
    kept: list[Card] = field(default_factory=list)
    """Each card here gives the place one slot."""


class CardHooks:
    @hookspec
    def build_deck(self, deck: list[Card]) -> None:
        """Add cards to the deck, or take some out, in place."""

    @hookspec
    def size_hand(self, deal: Deal) -> None:
        """Change `deal.size` before the cards are dealt."""

    @hookspec
    def keep_cards(self, deal: Deal) -> None:
        """Change `deal.kept`, which starts as the one card that the modifier picks."""

    @hookspec(firstresult=True)
    def keeps_discards(self, dealt: list[Card]) -> bool | None:
        """Return True to deal the next order from what is left, and not from a shuffled deck.

        `dealt` is every card that was held in the order that is expiring.
        """
