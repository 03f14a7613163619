"""Dealing hands and turning the kept cards into an order."""

from functools import cached_property

from tablerules import Audience, Place, hook
from tablerules_plugins.card_initiative.cards import Card, labels, standard_deck
from tablerules_plugins.card_initiative.hooks import CardHooks, Deal
from tablerules_plugins.card_initiative.pile import Hand, Pile, State
from tablerules_plugins.character_sheet import best_initiative_mod
from tablerules_plugins.counted_order import CountedOrder, Position

# With a second deck two places can keep the same card. The one dealt first goes first, by so
# little that it never outweighs a suit.
_DEALT_LATER = 1e-6


class Dealer(CountedOrder[State]):
    """The part of `card-initiative` that runs without a command."""

    needs = ("character-sheet",)
    hookspecs = CardHooks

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
        """Make these, from the discards or else the pile, the cards that a place acts on."""
        state, codes = self.state, [card.code for card in cards]
        dealt = state.hands[place.key].dealt if place.key in state.hands else []
        self.discard(place)
        for code in codes:
            if code in state.discards:
                state.discards.remove(code)
        self._hold(state, place, dealt if set(codes) <= set(dealt) else codes, cards)

    def discard(self, place: Place) -> None:
        """Take a place's cards, and any count that a member has moved to. It is dealt in again."""
        for key in (place.key, *place.ids):
            self.state.discard(key)
        self.turns.replan(from_the_top=True)

    def take_positions(self, places: list[Place]) -> None:
        state = self.state
        for key in [key for key in state.hands if key not in state.positions]:
            state.discard(key)
        pile = Pile(state, self.deck, self.chance, self.table)
        # In roster order, those at the end would only ever get what the others had thrown back.
        shuffled = list(places)
        self.chance.shuffle(shuffled)
        deals = {place.key: self._deal(state, place, pile) for place in shuffled}
        # Logged in roster order, so that the place of a hidden hand in the deal leaves no mark.
        for place in places:
            deal = deals[place.key]
            if deal.cards:
                choice = f"; kept {labels(deal.kept)}" if len(deal.cards) > len(deal.kept) else ""
                self.table.log(f"Dealt to {place}: {labels(deal.cards)}{choice}", kind="dealt")

    @hook
    def order_expired(self) -> None:
        state, deck, in_fight = self.state, self.deck, self.turns.in_fight
        dealt = [deck[code] for code in state.out_of_pile() if code in deck]
        if in_fight and self.table.hooks(CardHooks).keeps_discards(dealt=dealt):
            state.discards = [card.code for card in dealt]
        else:
            state.discards, state.decks = [], 1
            if in_fight:
                # What set off the shuffle may be a hidden combatant's card.
                text = "The cards are gathered and shuffled"
                self.table.log(text, kind="shuffled", to=Audience.GM)
        state.hands.clear()
        state.ran_out = False
        super().order_expired()

    @hook
    def rules_changed(self) -> None:
        """Deal again to whoever holds a card that has left the deck, and re-rank the others."""
        state, deck = self.state, self.deck
        for nth, (key, hand) in enumerate(list(state.hands.items())):
            hand.dealt = [code for code in hand.dealt if code in deck]
            if not all(code in deck for code in hand.kept):
                state.discard(key)
            for position, code in zip(state.positions.get(key, ()), hand.kept, strict=False):
                if position.as_dealt:
                    position.count = deck[code].count
                    position.rank = self._ranks[code] + nth * _DEALT_LATER
        state.discards = [code for code in state.discards if code in deck]

    @cached_property
    def _ranks(self) -> dict[str, float]:
        return {code: self.rank(card.count, card.tie) for code, card in self.deck.items()}

    def _deal(self, state: State, place: Place, pile: Pile) -> Deal:
        by_modifier = self.options["deal"] == "by-modifier"
        modifier = best_initiative_mod(place.members) if by_modifier else 0
        deal, hooks = (
            Deal(place, pile, 1 + abs(modifier), modifier < 0),
            self.table.hooks(CardHooks),
        )
        hooks.size_hand(deal=deal)
        if deal.keeps:
            deal.cards = pile.deal(deal.size)
            best_first = sorted(deal.cards, key=self.rank_of)
            deal.kept = best_first[-deal.keeps :] if deal.keeps_worst else best_first[: deal.keeps]
            hooks.keep_cards(deal=deal)
        dealt = [card.code for card in deal.cards]
        kept = self._hold(state, place, dealt, deal.kept).kept
        state.discards += [code for code in dealt if code not in kept]
        return deal

    def _hold(self, state: State, place: Place, dealt: list[str], kept: list[Card]) -> Hand:
        ranks, later = self._ranks, len(state.hands) * _DEALT_LATER
        state.positions[place.key] = [
            Position(card.count, ranks[card.code] + later, card.label, provisional=card.wild)
            for card in kept
        ]
        hand = state.hands[place.key] = Hand(dealt, [card.code for card in kept])
        return hand
