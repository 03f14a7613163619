"""A card, as a row of a deck file and as the rule holds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from marshmallow import Schema

from tablerules import Refused, did_you_mean, fields
from tablerules_plugins.drama_cards.effects import check_effect
from tablerules_plugins.drama_cards.timing import TIMINGS, timing_named


class CardRow(Schema):
    id = fields.Text("Tells it from every other card; by default from the title.", default=None)
    title = fields.Text("Its name.", longest=60)
    text = fields.Text("Its benefit.", longest=600)
    when = fields.Text("When it can be played, as players read it.", default=None, longest=150)
    timing = fields.OneOf("The part of `when` that the table enforces.", TIMINGS, default=None)
    tier = fields.Text("Any word, for the option `tiers`.", default=None, longest=30)
    effect = fields.Text("What the table does when it is played.", default=None, longest=200)
    effect.validators.append(check_effect)


@dataclass(frozen=True)
class DramaCard:
    id: str
    title: str
    text: str
    when: str
    timing: str
    tier: str
    effect: str

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "DramaCard":
        when = row["when"] or ""
        timing = row["timing"] or timing_named(when)
        return cls(
            id=row["id"] or fields.slug(row["title"]),
            title=row["title"],
            text=row["text"],
            when=TIMINGS[timing] if not when or fields.slug(when) == timing else when,
            timing=timing,
            tier=fields.slug(row["tier"] or ""),
            effect=row["effect"] or "",
        )

    @cached_property
    def face(self) -> dict[str, str]:
        """What its holder sees."""
        return {"id": self.id, "title": self.title, "text": self.text, "when": self.when}


def build_deck(rows: list[Mapping[str, Any]], tiers: list[str] | None) -> dict[str, DramaCard]:
    """Return the cards in play, by id, or raise `Refused` if they cannot make a deck."""
    deck: dict[str, DramaCard] = {}
    for card in map(DramaCard.from_row, rows):
        if card.id in deck:
            raise Refused(f"Two Drama cards are `{card.id}`; give each its own `title` or `id`.")
        deck[card.id] = card
    if tiers is not None:
        wanted, known = set(map(fields.slug, tiers)), {card.tier for card in deck.values()}
        for tier in sorted(wanted - known):
            raise Refused(f"No Drama card is of the tier `{tier}`{did_you_mean(tier, known)}")
        deck = {key: card for key, card in deck.items() if card.tier in wanted}
    if not deck:
        raise Refused("The Drama deck has no cards; check the options `deck` and `tiers`.")
    return deck


def find_card(wanted: str, among: list[DramaCard], missing: str) -> DramaCard:
    """Find a card by id or title, or refuse with `missing` and the nearest title."""
    by_id = (card for card in among if card.id == wanted)
    by_title = (card for card in among if fields.slug(card.title) == fields.slug(wanted))
    found = next(by_id, None) or next(by_title, None)
    if found is None:
        hint = did_you_mean(wanted, [card.title for card in among])
        raise Refused(f"{missing} `{wanted}`{hint}")
    return found


def titles(cards: list[DramaCard]) -> str:
    return ", ".join([card.title for card in cards])
