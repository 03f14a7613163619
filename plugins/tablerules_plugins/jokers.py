"""Two jokers in the initiative deck."""

from collections.abc import Callable, Iterator
from functools import partial

from tablerules import (
    Audience,
    Badge,
    Choice,
    Figure,
    Finding,
    Place,
    Prompt,
    Rule,
    Slot,
    Tally,
    Widget,
    fields,
    hook,
)
from tablerules_plugins.card_initiative import Card, CardInitiative, Deal
from tablerules_plugins.counted_order import Position

RED, BLACK = "joker-red", "joker-black"
_LABELS = {RED: "Red joker", BLACK: "Black joker"}

# Ranks beyond every card's, so that a late arrival cannot come between a joker and its end of the
# round. Red's are the further out, which is why black cannot displace it.
_END = {RED: 1e6 + 1, BLACK: 1e6}


class Jokers(Rule[None]):
    """Adds a red and a black joker. Whoever is dealt one keeps it and chooses their place."""

    needs = ("card-initiative",)
    option_fields = {
        "choose": fields.OneOf(
            "`at-deal` stops the round until the holder has chosen; with `any-time` they may step "
            "in whenever they like, and otherwise act last.",
            ["at-deal", "any-time"],
            default="at-deal",
        ),
        "bonus": fields.Whole("A bonus to show beside the holder, such as 2.", default=None),
    }

    @hook
    def build_deck(self, deck: list[Card]) -> None:
        # Until its holder chooses, a joker stands just past the first card or the last.
        cards = self.table.need(CardInitiative)
        at_top = (self.options["choose"] == "at-deal") == cards.counts_down
        count = (max if at_top else min)(card.count for card in deck)
        ties = (-0.1, -0.05) if self.options["choose"] == "at-deal" else (1.1, 1.05)
        deck += [
            Card(code, _LABELS[code], count, tie) for code, tie in zip(_LABELS, ties, strict=True)
        ]

    @hook
    def keep_cards(self, deal: Deal) -> None:
        jokers = [card for card in deal.cards if card.code in _LABELS]
        if jokers:
            best = min(jokers, key=lambda card: card.code != RED)
            others = [card for card in deal.kept if card is not best]
            deal.kept = [best, *others[: len(deal.kept) - 1]]

    @hook
    def prompts(self) -> Iterator[Prompt]:
        at_deal = self.options["choose"] == "at-deal"
        for code, holder in self._undecided():
            # A group's question goes to its player, if it has one.
            who = max(holder.members, key=lambda member: member.pc)
            text = f"{holder} drew the {_LABELS[code].lower()}. Pick a place in the order."
            yield Prompt(code, text, self._choices(code, holder, who.pc), who, blocks=at_deal)
            if at_deal:
                return

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.options["bonus"]:
            bonus = f"{self.options['bonus']:+d}"
            hands = self.table.need(CardInitiative).state.hands
            for who in self.table.combatants:
                if (hand := hands.get(who.place_key)) and _LABELS.keys() & hand.kept:
                    yield Badge("bonus", "Joker", bonus, "good", on=who, audience=Audience.EVERYONE)

    @hook
    def tally_round(self, tally: Tally) -> None:
        hands = self.table.need(CardInitiative).state.hands
        tally.update(key for key, hand in hands.items() if _LABELS.keys() & hand.kept)

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        shares = [Figure(f"{p}", tally[p.key] / rounds, rounds) for p in self.table.places()]
        text = "A bigger hand is likelier to hold one, even for a negative modifier."
        yield Finding("Rounds with a joker", text, shares, "share")

    def _undecided(self) -> list[tuple[str, Place]]:
        """Return the holders who have still to choose and to act, red first."""
        state = self.table.need(CardInitiative).state
        jokers = {
            key: code
            for key, hand in state.hands.items()
            for code, position in zip(hand.kept, state.positions.get(key, ()), strict=False)
            if code in _LABELS and position.as_dealt
        }
        if not jokers or not self.turns.in_fight:
            return []
        waiting = [
            (jokers[place.key], place)
            for place in self.table.places()
            if place.key in jokers and self._is_to_act(place)
        ]
        return sorted(waiting, key=lambda entry: entry[0] != RED)

    def _is_to_act(self, place: Place) -> bool:
        ids = place.ids
        return self.turns.missed_turn(place.members[0]) or any(
            slot.starts_turn and slot.actors and slot.actors[0] in ids
            for slot in self.turns.upcoming
        )

    def _choices(self, code: str, holder: Place, is_player: bool) -> list[Choice]:
        unplaced = {place.key for _, place in self._undecided()}
        others = [
            (place, position)
            for place, position, _ in self.table.need(CardInitiative).standing()
            if place.key not in unplaced and (not place.hidden or (holder.hidden and not is_player))
        ]
        due = {actor for slot in self.turns.upcoming if slot.starts_turn for actor in slot.actors}
        ahead = [(place, position) for place, position in others if due.intersection(place.ids)]
        red_took = {position.rank for _, position in others} & {-_END[RED], _END[RED]}

        options: list[tuple[str, Callable[[], None]]] = []
        if self.options["choose"] == "any-time" and self.turns.current:
            options.append(("Now", partial(self._go_now, holder, code)))
        elif self.turns.finished or self.turns.current:
            options.append(("Next", partial(self._go_to_end, holder, code, "next", ahead[:1])))
            ahead = ahead[1:]
        else:
            if -_END[RED] not in red_took:
                options.append(
                    ("First", partial(self._go_to_end, holder, code, "first", ahead[:1]))
                )
            ahead = ahead[1:]
        options += [
            (f"before {place}", partial(self._go_before, holder, code, place, position))
            for place, position in ahead
        ]
        if _END[RED] not in red_took or not options:
            options.append(("Last", partial(self._go_to_end, holder, code, "last", others[-1:])))
        return [Choice(n, label, then) for n, (label, then) in enumerate(options, 1)]

    def _go_before(self, holder: Place, code: str, other: Place, position: Position) -> None:
        self.table.need(CardInitiative).move(holder.key, position.count, position, _LABELS[code])
        self.table.log(f"{holder} will use the joker to go before {other}", kind="joker")

    def _go_to_end(
        self, holder: Place, code: str, where: str, beside: list[tuple[Place, Position]]
    ) -> None:
        cards = self.table.need(CardInitiative)
        count = beside[0][1].count if beside else cards.deck[code].count
        rank = _END[code] if where == "last" else -_END[code]
        cards.put(holder.key, Position(count, rank, _LABELS[code]))
        self.table.log(f"{holder} will use the joker to go {where}", kind="joker")
        slot = self.turns.next_slot_of(holder.members[0])
        if where == "next" and slot is None:
            # A late arrival, whom the head of the round has passed, still acts in this one.
            self.turns.queue_next(Slot(holder.ids, _LABELS[code], count))

    def _go_now(self, holder: Place, code: str) -> None:
        cards = self.table.need(CardInitiative)
        current = self.turns.known_current
        count = current.count if current and current.count is not None else cards.deck[code].count
        cards.put(holder.key, Position(count, -_END[code], _LABELS[code]))
        self.table.log(f"{holder} will use the joker to go now", kind="joker")
        if slot := self.turns.next_slot_of(holder.members[0]):
            self.turns.cut_in(slot)
