"""Drama cards: a hand of one-off benefits for each player character."""

from tablerules_plugins.drama_cards.cards import DramaCard
from tablerules_plugins.drama_cards.rule import DramaCards, DramaHooks

__all__ = ["DramaCard", "DramaCards", "DramaHooks"]
