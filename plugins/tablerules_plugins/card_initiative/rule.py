"""What the GM and the players can do with the cards, and what they are shown."""

from collections.abc import Iterator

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
from tablerules_plugins.card_initiative.cards import DECK_OPTIONS, Card, find_card
from tablerules_plugins.card_initiative.dealer import Dealer


class CardInitiative(Dealer):
    """Turn order from a deck of cards: the better the initiative modifier, the more cards to
    choose from.
    """

    option_fields = {
        "first": fields.OneOf("Which card acts first.", ["highest", "lowest"], default="highest"),
        "deal": fields.OneOf(
            "`by-modifier` deals one card more for each point of modifier, and a negative "
            "modifier keeps the worst; `one` deals one card each.",
            ["by-modifier", "one"],
            default="by-modifier",
        ),
        **DECK_OPTIONS,
    }

    @command(who=fields.Who(), card=fields.Text("A card such as `KC` or `10H`."))
    def set(self, who: Combatant, card: str) -> None:
        """Give someone a card that was drawn at the real table, in a fight or before it starts."""
        place, chosen, state = self.table.place_of(who), self.find(card), self.state
        places = {other.key: other for other in self.table.places(with_defeated=True)}
        for key in [key for key in state.hands if key not in places]:
            state.discard(key)
        holders = [p for p in places.values() if p.key != place.key and chosen in self.kept_by(p)]
        # The card on the real table is the one that counts, so whoever holds its twin draws again.
        if len(holders) >= state.decks:
            if not self.turns.in_fight and (self.table.by_gm or not holders[0].hidden):
                raise Refused(f"{holders[0]} already holds {chosen.label}.")
            self.discard(holders[0])
        self.keep(place, [chosen])
        self.table.log(f"{place}'s card is set to {chosen.label}", kind="dealt")

    @command(who=fields.Who(), with_=fields.Who("The combatant to swap with."))
    def swap(self, who: Combatant, with_: Combatant) -> None:
        """Exchange two combatants' cards."""
        one, other = self.table.place_of(who), self.table.place_of(with_)
        if one.key == other.key:
            raise Refused(f"{who} and {with_} act on the same card.")
        if not self.table.by_gm and (who.side != with_.side or with_.defeated):
            raise Refused("You can swap only with an ally who is in the fight.")
        for place in (one, other):
            if not self.kept_by(place):
                raise Refused(f"No card has been dealt to {place}.")
            self.require_unplayed(place)
        ones, others = self.kept_by(one), self.kept_by(other)
        self.discard(one)
        self.keep(other, ones)
        self.keep(one, others)
        self.table.log(f"{one} and {other} swap cards", kind="swapped")

    @command(who=fields.Who())
    def redraw(self, who: Combatant) -> None:
        """Discard someone's card and deal them a new hand."""
        self.turns.require_fight()
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        self.discard(self.table.place_of(who))

    def find(self, written: str) -> Card:
        """Return the card that someone typed, or refuse the command."""
        return find_card(written, self.deck)

    def require_unplayed(self, place: Place) -> None:
        """Refuse a player, though not the GM, once the place has acted in this round."""
        played = {actor for slot in self.turns.finished for actor in slot.actors}
        if not self.table.by_gm and played.intersection(place.ids):
            raise Refused(f"It is too late: {place} acted already in this round.")

    @hook
    def widgets(self) -> Iterator[Widget]:
        hands, label, everyone = self.state.hands, self._label, Audience.EVERYONE
        for who in self.table.combatants:
            hand = hands.get(who.place_key)
            if hand is not None and hand.kept:
                dealt, kept = " ".join(map(label, hand.dealt)), " ".join(map(label, hand.kept))
                value = hand.kept if len(hand.kept) > 1 else hand.kept[0]
                yield Cards("hand", "Dealt", hand.dealt, dealt, on=who, audience=everyone)
                yield Cards("kept", "Kept", value, kept, on=who, audience=everyone)

    @hook
    def tally_round(self, tally: Tally) -> None:
        tally["ran out"] += self.state.ran_out
        tally["deck added"] += self.state.decks > 1

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        figures = [Figure("Rounds whose deal emptied the deck", tally["ran out"] / rounds, rounds)]
        if added := tally["deck added"]:
            figures.append(Figure("Rounds that needed another deck", added / rounds, rounds))
        text = "The cards that nobody kept are then shuffled back."
        yield Finding("The deck runs out", text, figures, "share")

    def _label(self, code: str) -> str:
        # A rule that added a card may have been uninstalled since it was dealt.
        return self.deck[code].label if code in self.deck else code
