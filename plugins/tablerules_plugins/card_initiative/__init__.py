"""Turn order from a deck of cards."""

from tablerules_plugins.card_initiative.cards import Card
from tablerules_plugins.card_initiative.hooks import CardHooks, Deal
from tablerules_plugins.card_initiative.rule import CardInitiative

__all__ = ["Card", "CardHooks", "CardInitiative", "Deal"]
