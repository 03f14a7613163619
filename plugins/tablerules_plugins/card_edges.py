"""Talents and flaws that change what someone is dealt."""

from collections.abc import Iterator
from functools import cached_property

from tablerules import (
    Audience,
    Button,
    Combatant,
    Place,
    Refused,
    Rule,
    Widget,
    fields,
    hook,
    player_command,
)
from tablerules_plugins.card_initiative import Card, CardInitiative, Deal
from tablerules_plugins.hold import Hold
from tablerules_plugins.jokers import JOKERS


class CardEdges(Rule[None]):
    """Level Headed, Quick and Hesitant, as in Savage Worlds, and no card for those on hold."""

    needs = ("card-initiative",)
    option_fields = {
        "quick": fields.Whole("The highest card that Quick redraws.", default=5, low=1)
    }
    stat_fields = {
        "level_headed": fields.Flag("Draws two cards, and acts on either."),
        "improved_level_headed": fields.Flag("Draws three cards, and acts on any."),
        "quick": fields.Flag("Redraws a low card."),
        "hesitant": fields.Flag("Draws two cards and acts on the worse, unless one is a joker."),
    }

    @player_command(who=fields.Who(), card=fields.Text("A card of their hand, such as `9H`."))
    def choose(self, who: Combatant, card: str) -> None:
        """Have someone Level Headed act on another of the cards that they drew."""
        place = self.table.place_of(who)
        chosen = self._cards.find(card)
        if chosen not in self._spare_cards(place):
            raise Refused(f"{who} cannot act on {chosen.label}.")
        self._cards.require_unplayed(place)
        self._cards.keep(place, [chosen])
        self.table.log(f"{place} will act on {chosen.label}", kind="dealt")

    @hook
    def size_hand(self, deal: Deal) -> None:
        hold, place = self.table.rule(Hold), deal.place
        # A hold that lapses at their next turn needs that turn to come.
        if hold and not hold.options["lapses"] and all(map(hold.is_waiting, place.members)):
            deal.keeps = 0
            self.table.log(f"No card is dealt to {place}: on hold", kind="dealt")
        elif _is_hesitant(place):
            deal.size, deal.keeps_worst = deal.size + 1, True
        else:
            deal.size += _cards_for_a_level_head(place)

    @hook
    def keep_cards(self, deal: Deal) -> None:
        for index, card in enumerate(deal.kept):
            while self._is_redrawn(card, deal.place) and not _has_joker(deal):
                if (drawn := deal.draw()) is None:
                    return
                card = deal.kept[index] = drawn

    @hook
    def widgets(self) -> Iterator[Widget]:
        due = {actor for slot in self.turns.upcoming for actor in slot.actors}
        due.update(self.turns.current.actors if self.turns.current else ())
        for place in self.table.places():
            for card in self._spare_cards(place) if due.intersection(place.ids) else ():
                key, label, args = (
                    f"choose-{card.code}",
                    f"Act on {card.label}",
                    {"card": card.code},
                )
                for who in place.members:
                    yield Button(key, label, "choose", args, on=who, audience=Audience.OWNER)

    @cached_property
    def _cards(self) -> CardInitiative:
        return self.table.need(CardInitiative)

    def _spare_cards(self, place: Place) -> list[Card]:
        """Return the cards that a level head drew, may keep, and nobody has been dealt since."""
        state, deck = self._cards.state, self._cards.deck
        hand = state.hands.get(place.key)
        if not hand or len(hand.kept) != 1 or hand.kept[0] in JOKERS:
            return []
        if not _cards_for_a_level_head(place) or _is_hesitant(place):
            return []
        held = {code for other in state.hands.values() for code in other.kept}
        spare = [deck[code] for code in hand.dealt if code not in held and code in deck]
        return [card for card in spare if not self._is_redrawn(card, place)]

    def _is_redrawn(self, card: Card, place: Place) -> bool:
        return card.count <= self.options["quick"] and _any_has(place, "quick")


def _any_has(place: Place, edge: str) -> bool:
    return any(who.stats.get(edge) for who in place.members)


def _is_hesitant(place: Place) -> bool:
    return all(who.stats.get("hesitant") for who in place.members)


def _cards_for_a_level_head(place: Place) -> int:
    return 2 if _any_has(place, "improved_level_headed") else int(_any_has(place, "level_headed"))


def _has_joker(deal: Deal) -> bool:
    return any(card.code in JOKERS for card in deal.cards)
