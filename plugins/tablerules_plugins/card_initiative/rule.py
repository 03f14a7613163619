"""Dealing hands, and keeping each card in exactly one place: the pile, the discards or a hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from marshmallow import ValidationError

from tablerules import (
    Audience,
    Cards,
    Combatant,
    Figure,
    Finding,
    Place,
    Refused,
    Tally,
    Widget,
    command,
    fields,
    hook,
)
from tablerules_plugins.card_initiative.cards import SUITS, Card, find_card, standard_deck
from tablerules_plugins.card_initiative.hooks import CardHooks, Deal
from tablerules_plugins.character_sheet import best_initiative_mod
from tablerules_plugins.counted_order import CountedOrder, Position, Standings


def _distinct(description: str, item: fields.Text | fields.OneOf, default: object) -> fields.ListOf:
    def check(names: list[str]) -> None:
        if not names or len({name.casefold() for name in names}) < len(names):
            raise ValidationError("Must list at least one, and none twice.")

    listed = fields.ListOf(description, item, default=default, most=200)
    listed.validators.append(check)
    return listed


@dataclass
class Hand:
    dealt: list[str]
    kept: list[str]


@dataclass
class State(Standings):
    hands: dict[str, Hand] = field(default_factory=dict)
    """By `Place.key`."""
    discards: list[str] = field(default_factory=list)
    decks: int = 1
    ran_out: bool = False
    """Whether discards were shuffled back in dealing this order."""


class CardInitiative(CountedOrder[State]):
    """Turn order from a deck of cards: the better the initiative modifier, the more cards to
    choose from.
    """

    needs = ("character-sheet",)
    hookspecs = CardHooks
    option_fields = {
        "aces": fields.OneOf("Whether an ace counts 1 or 14.", ["low", "high"], default="low"),
        "suits": _distinct(
            "The suits, best first. They settle equal ranks.",
            fields.OneOf("A suit.", SUITS),
            list(SUITS),
        ),
        "first": fields.OneOf("Which card acts first.", ["highest", "lowest"], default="highest"),
        "deal": fields.OneOf(
            "`by-modifier` deals one card more for each point of modifier, and a negative "
            "modifier keeps the worst; `one` deals one card each.",
            ["by-modifier", "one"],
            default="by-modifier",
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

    @property
    def counts_down(self) -> bool:
        return bool(self.options["first"] == "highest")

    @cached_property
    def deck(self) -> dict[str, Card]:
        """One whole deck, by code."""
        cards = standard_deck(self.options)
        self.table.hooks(CardHooks).build_deck(deck=cards)
        return {card.code: card for card in cards}

    def rank_of(self, card: Card) -> float:
        """Return a sort key under which the better card, which acts sooner, comes first."""
        return self._ranks[card.code]

    def kept_by(self, place: Place) -> list[Card]:
        hand = self.state.hands.get(place.key)
        return [self.deck[code] for code in hand.kept] if hand else []

    def keep(self, place: Place, cards: list[Card]) -> None:
        """Make these the cards that a place acts on. Those it held are discarded."""
        state, codes = self.state, [card.code for card in cards]
        hand = state.hands.setdefault(place.key, Hand([], []))
        state.discards += hand.kept
        for code in codes:
            if code in state.discards:
                state.discards.remove(code)
        hand.kept = codes
        if not all(code in hand.dealt for code in codes):
            hand.dealt = list(codes)
        for member in place.members:
            state.positions.pop(member.id, None)
        self._take_position(place, cards)
        self.turns.replan()

    def take_positions(self, places: list[Place]) -> None:
        state = self.state
        for key in [key for key in state.hands if key not in state.positions]:
            state.discards += state.hands.pop(key).kept
        pile = self._pile()
        # In roster order, those at the end would only ever get what the others had thrown back.
        self.chance.shuffle(places)
        deals = {place.key: self._deal(place, pile) for place in places}
        # Logged in roster order, so that the place of a hidden hand in the deal leaves no mark.
        for place in self.table.places():
            if (deal := deals.get(place.key)) and deal.cards:
                dealt, kept = _labels(deal.cards), _labels(deal.kept)
                choice = f"; kept {kept}" if len(deal.cards) > len(deal.kept) else ""
                self.table.log(f"Dealt to {place}: {dealt}{choice}", kind="dealt")

    @command(who=fields.Who(), card=fields.Text("A card such as `KC` or `10H`."))
    def set(self, who: Combatant, card: str) -> None:
        """Give someone a card that was drawn at the real table, in a fight or before it starts."""
        place, chosen = self.table.place_of(who), find_card(card, self.deck)
        others = [
            other for other in self.table.places(with_defeated=True) if other.key != place.key
        ]
        holders = [other for other in others if chosen in self.kept_by(other)]
        # The card on the real table is the one that counts, so whoever holds its twin draws again.
        displaced = holders[0] if len(holders) >= self.state.decks else None
        if displaced is not None:
            if not self.turns.in_fight and not displaced.hidden:
                raise Refused(f"{displaced} already holds {chosen.label}.")
            self._discard_hand(displaced)
        self.keep(place, [chosen])
        self.table.log(f"{place}'s card is set to {chosen.label}", kind="dealt")

    @command(who=fields.Who(), with_=fields.Who("The combatant to swap with."))
    def swap(self, who: Combatant, with_: Combatant) -> None:
        """Exchange two combatants' cards."""
        one, other = self.table.place_of(who), self.table.place_of(with_)
        if one.key == other.key:
            raise Refused(f"{who} and {with_} act on the same card.")
        for place in (one, other):
            if not self.kept_by(place):
                raise Refused(f"No card has been dealt to {place}.")
        ones, others = self.kept_by(one), self.kept_by(other)
        self.keep(one, [])
        self.keep(other, ones)
        self.keep(one, others)
        self.table.log(f"{one} and {other} swap cards", kind="swapped")

    @command(who=fields.Who())
    def redraw(self, who: Combatant) -> None:
        """Discard someone's card and deal them a new hand."""
        self.turns.require_fight()
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        self._discard_hand(self.table.place_of(who))

    @hook
    def order_expired(self) -> None:
        state = self.state
        held = [code for hand in state.hands.values() for code in hand.kept]
        dealt = [self.deck[code] for code in held if code in self.deck]
        if self.turns.in_fight and self.table.hooks(CardHooks).keeps_discards(dealt=dealt):
            state.discards += held
        else:
            if self.turns.in_fight:
                self.table.log("The cards are gathered and shuffled", kind="shuffled")
            state.discards, state.decks = [], 1
        state.hands.clear()
        state.ran_out = False
        super().order_expired()

    @hook
    def rules_changed(self) -> None:
        """Deal again to whoever holds a card that has left the deck, and re-rank the others."""
        state = self.state
        state.discards = [code for code in state.discards if code in self.deck]
        for key, hand in list(state.hands.items()):
            hand.dealt = [code for code in hand.dealt if code in self.deck]
            if not all(code in self.deck for code in hand.kept):
                state.discards += [code for code in state.hands.pop(key).kept if code in self.deck]
                state.positions.pop(key, None)
                continue
            for position, code in zip(state.positions.get(key, ()), hand.kept, strict=False):
                if position.as_dealt:
                    position.count, position.rank = self.deck[code].count, self._ranks[code]

    @hook
    def widgets(self) -> Iterator[Widget]:
        hands, deck, everyone = self.state.hands, self.deck, Audience.EVERYONE
        for who in self.table.combatants:
            hand = hands.get(who.place_key)
            if hand is not None and hand.kept:
                dealt = " ".join([deck[code].label for code in hand.dealt])
                kept = " ".join([deck[code].label for code in hand.kept])
                value = hand.kept if len(hand.kept) > 1 else hand.kept[0]
                yield Cards("hand", "Dealt", hand.dealt, dealt, on=who, audience=everyone)
                yield Cards("kept", "Kept", value, kept, on=who, audience=everyone)

    @hook
    def tally_round(self, tally: Tally) -> None:
        tally["ran out"] += self.state.ran_out

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        figure = Figure("Rounds whose deal emptied the deck", tally["ran out"] / rounds, rounds)
        text = "The cards that nobody kept are then shuffled back."
        yield Finding("The deck runs out", text, [figure], "share")

    @cached_property
    def _ranks(self) -> dict[str, float]:
        return {code: self.rank(card.count, card.tie) for code, card in self.deck.items()}

    def _discard_hand(self, place: Place) -> None:
        """Leave a place with no card, so that it is dealt in when the round is next planned."""
        self.keep(place, [])
        del self.state.hands[place.key], self.state.positions[place.key]

    def _take_position(self, place: Place, cards: list[Card]) -> None:
        self.state.positions[place.key] = [
            Position(card.count, self._ranks[card.code], card.label) for card in cards
        ]

    def _pile(self) -> list[str]:
        state = self.state
        out = [*state.discards, *(code for hand in state.hands.values() for code in hand.kept)]
        whole = list(self.deck) * state.decks
        return list((Counter(whole) - Counter(out)).elements()) if out else whole

    def _deal(self, place: Place, pile: list[str]) -> Deal:
        codes: list[str] = []

        def draw() -> Card:
            codes.append(self._draw(pile, codes))
            deal.cards.append(self.deck[codes[-1]])
            return deal.cards[-1]

        by_modifier = self.options["deal"] == "by-modifier"
        modifier = best_initiative_mod(place.members) if by_modifier else 0
        deal, hooks = Deal(place, 1 + abs(modifier), draw), self.table.hooks(CardHooks)
        hooks.size_hand(deal=deal)
        for _ in range(min(deal.size, len(self.deck))):
            draw()
        if deal.cards:
            deal.kept = [(min if modifier >= 0 else max)(deal.cards, key=self.rank_of)]
            hooks.keep_cards(deal=deal)
            deal.kept.sort(key=self.rank_of)
        kept = [card.code for card in deal.kept]
        self.state.hands[place.key] = Hand(codes, kept)
        self.state.discards += [code for code in codes if code not in kept]
        self._take_position(place, deal.kept)
        return deal

    def _draw(self, pile: list[str], hand: list[str]) -> str:
        """Take a card from the pile that is not in the hand, refilling the pile if need be."""
        state = self.state
        if len(hand) >= len(self.deck):
            raise Refused("The deck has too few cards for that hand.")
        # Only the GM is told, since the numbers would betray hidden hands.
        if _has_nothing_new(pile, hand) and state.discards:
            text = f"The deck ran out: {len(state.discards)} cards nobody kept are shuffled back"
            self.table.log(text, kind="shuffled", to=Audience.GM)
            pile += state.discards
            state.discards, state.ran_out = [], True
        if _has_nothing_new(pile, hand):
            text = "Too few cards are left for a hand: another deck is shuffled in"
            self.table.log(text, kind="deck-added", to=Audience.GM)
            pile += self.deck
            state.decks += 1
        twins = []
        while (code := self.chance.draw(pile)) in hand:
            twins.append(code)
        pile += twins
        return code


def _has_nothing_new(pile: list[str], hand: list[str]) -> bool:
    return not pile or (pile[0] in hand and all(code in hand for code in pile))


def _labels(cards: list[Card]) -> str:
    return " ".join([card.label for card in cards])
