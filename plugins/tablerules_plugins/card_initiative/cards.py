"""Playing cards: building a deck from the options, and reading a card as people write it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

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
    wild: bool = False
    """Its count only stands in, until its holder is given another."""


def _distinct(description: str, item: fields.Text | fields.OneOf, default: object) -> fields.ListOf:
    def check(names: list[str]) -> None:
        if not names or len({_spelling(name) for name in names}) < len(names):
            raise ValidationError("Must list at least one, and none twice.")

    listed = fields.ListOf(description, item, default=default, most=200)
    listed.validators.append(check)
    return listed


DECK_OPTIONS: dict[str, Field[Any]] = {
    "aces": fields.OneOf("Whether an ace counts 1 or 14.", ["low", "high"], default="low"),
    "suits": _distinct(
        "The suits, best first. They settle equal ranks.",
        fields.OneOf("A suit.", SUITS),
        list(SUITS),
    ),
    "ranks": _distinct(
        "The ranks in each suit, lowest first, if not ace to king.",
        fields.Text("A rank.", longest=12),
        None,
    ),
    "deck": _distinct(
        "A deck with no suits: its cards' names or numbers, lowest first.",
        fields.Text("A card.", longest=30),
        None,
    ),
}


def standard_deck(options: Mapping[str, Any]) -> list[Card]:
    """Return the deck that the options describe, before other rules add to it."""
    if options["deck"]:
        names = options["deck"]
        numbered = all(name.isdecimal() and len(name) <= 4 for name in names)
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
    wanted = _spelling(written)
    for card in deck.values():
        if wanted in (_spelling(card.code), _spelling(card.label)):
            return card
    raise Malformed(f"The deck has no card `{written}`{did_you_mean(written.upper(), deck)}")


def labels(cards: Iterable[Card]) -> str:
    return " ".join([card.label for card in cards])


def _spelling(text: str) -> str:
    return fields.slug(text.translate(_LETTERS)).replace("-", "")
