"""Playing cards: building a deck from the options, and reading a card as people write it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablerules import Malformed, did_you_mean, fields

SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
_LETTERS = str.maketrans({sign: suit[0] for suit, sign in SUITS.items()} | {"\ufe0f": None})


@dataclass(frozen=True, slots=True)
class Card:
    code: str
    """How commands and widget values write it: `KC`."""
    label: str
    """How people read it: `K♣`."""
    count: int
    tie: float
    """From 0 to 1. Of two cards with one count, the lower is the better."""


def standard_deck(options: Mapping[str, Any]) -> list[Card]:
    """Return the deck that the options describe, before other rules add to it."""
    if options["deck"]:
        names = options["deck"]
        numbered = all(name.isdecimal() for name in names)
        return [
            Card(name, name, int(name) if numbered else n, 0) for n, name in enumerate(names, 1)
        ]
    suits = options["suits"]
    return [
        Card(f"{rank}{suit[0].upper()}", f"{rank}{SUITS[suit]}", count, index / len(suits))
        for rank, count in _counts(options).items()
        for index, suit in enumerate(suits)
    ]


def _counts(options: Mapping[str, Any]) -> dict[str, int]:
    counts = {rank: count for count, rank in enumerate(RANKS, 1)}
    if options["aces"] == "high":
        counts["A"] = 14
    ranks = [rank.upper() for rank in options["ranks"] or RANKS]
    own = [counts.get(rank) for rank in ranks]
    usual_order = None not in own and (not options["ranks"] or own == sorted(filter(None, own)))
    # Ranks in an order of the GM's own, or that no ordinary deck has, count 1, 2, 3 as listed.
    return {rank: counts[rank] if usual_order else n for n, rank in enumerate(ranks, 1)}


def find_card(written: str, deck: Mapping[str, Card]) -> Card:
    """Return the card that `kc`, `K♣` or `Red joker` means."""

    def spelling(text: str) -> str:
        return fields.slug(text.translate(_LETTERS)).replace("-", "")

    for card in deck.values():
        if spelling(written) in (spelling(card.code), spelling(card.label)):
            return card
    raise Malformed(f"The deck has no card `{written}`{did_you_mean(written.upper(), deck)}")
