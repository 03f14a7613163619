"""Two jokers in the initiative deck."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tablerules import (
    Audience,
    Badge,
    Choice,
    Figure,
    Finding,
    Place,
    Prompt,
    Rule,
    Tally,
    Widget,
    fields,
    hook,
)
from tablerules_plugins.card_initiative import Card, CardInitiative, Deal
from tablerules_plugins.counted_order import Position

RED, BLACK = "joker-red", "joker-black"
JOKERS = {RED: "Red joker", BLACK: "Black joker"}
_CODES = {label: code for code, label in JOKERS.items()}

# Ranks beyond every card's, so that a late arrival cannot come between a joker and its end of the
# round. Red's are the further out, which is why black cannot displace it.
_END = {RED: 1e6 + 1, BLACK: 1e6}

Spot = tuple[Place, Position]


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
        # Until its holder chooses, a joker stands just ahead of the first card or behind the last.
        at_deal = self.options["choose"] == "at-deal"
        count = (max if at_deal == self._cards.counts_down else min)(card.count for card in deck)
        red_tie, black_tie = (-0.1, -0.05) if at_deal else (1.05, 1.1)
        deck += [
            Card(RED, JOKERS[RED], count, red_tie, wild=True),
            Card(BLACK, JOKERS[BLACK], count, black_tie, wild=True),
        ]

    @hook
    def keep_cards(self, deal: Deal) -> None:
        if jokers := [card for card in deal.cards if card.code in JOKERS]:
            others = [card for card in deal.cards if card not in jokers]
            others.sort(key=lambda card: (card not in deal.kept, self._cards.rank_of(card)))
            deal.kept = [min(jokers, key=self._cards.rank_of), *others[: deal.keeps - 1]]
            while len(deal.kept) < deal.keeps and (card := deal.draw()):
                deal.kept.append(card)

    @hook
    def prompts(self) -> Iterator[Prompt]:
        at_deal, undecided = self.options["choose"] == "at-deal", self._undecided()
        for code, holder in undecided[:1] if at_deal else undecided:
            # A group's question goes to its player, if it has one.
            who = max(holder.members, key=lambda member: member.pc)
            unplaced = [place.key for _, place in undecided]
            # The count that they take is shown, so it may come only from someone in sight.
            order = [
                (place, position)
                for place, position, nth in self._cards.standing()
                if (nth or place.key not in unplaced)
                and (not place.hidden or (holder.hidden and not who.pc))
            ]
            offers = self._offers(code, holder, order)
            choices = [Choice(n, label, then) for n, (label, then) in enumerate(offers, 1)]
            text = f"{holder} drew the {JOKERS[code].lower()}. Pick a place in the order."
            yield Prompt(code, text, choices, who, blocks=at_deal)

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.options["bonus"] and (held := self._held()):
            bonus = f"{self.options['bonus']:+d}"
            for who in self.table.combatants:
                if who.place_key in held:
                    yield Badge("bonus", "Joker", bonus, "good", on=who, audience=Audience.EVERYONE)

    @hook
    def tally_round(self, tally: Tally) -> None:
        tally.update(self._held().keys())

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        shares = [Figure(f"{p}", tally[p.key] / rounds, rounds) for p in self.table.places()]
        text = "A bigger hand is likelier to hold one, even for a negative modifier."
        yield Finding("Rounds with a joker", text, shares, "share")

    @cached_property
    def _cards(self) -> CardInitiative:
        return self.table.need(CardInitiative)

    def _held(self) -> dict[str, str]:
        """Return the jokers by `Place.key`. A joker is always the first of the kept cards."""
        hands = self._cards.state.hands
        return {key: h.kept[0] for key, h in hands.items() if h.kept and h.kept[0] in JOKERS}

    def _undecided(self) -> list[tuple[str, Place]]:
        """Return the holders who have still to choose and to act, red first."""
        state, turns, held = self._cards.state, self.turns, {}
        # A plain loop, since this runs before every slot.
        for key, positions in state.positions.items():
            if positions and positions[0].label in _CODES and positions[0].as_dealt:
                held[key] = _CODES[positions[0].label]
        if not held:
            return []
        due = {actor for slot in turns.upcoming if slot.part == "turn" for actor in slot.actors}
        waiting = [
            (held[place.key], place)
            for place in self.table.places()
            if place.key in held
            and (due.intersection(place.ids) or turns.missed_turn(place.members[0]))
        ]
        return sorted(waiting, key=lambda entry: entry[0] != RED)

    def _offers(
        self, code: str, holder: Place, order: list[Spot]
    ) -> list[tuple[str, Callable[[], None]]]:
        """Return the places that are open, first to last."""
        turns, ahead = self.turns, self._still_to_come(order)
        go = partial(self._go, code, holder)
        offers: list[tuple[str, Callable[[], None]]] = []
        for place, position in ahead:
            twice = len(self._cards.state.positions[place.key]) > 1
            where = f"before {place} ({position.label})" if twice else f"before {place}"
            offers.append((where, partial(go, where, position)))
        first = ahead[0][1] if ahead else None
        last = order[-1][1] if order else None
        reached = [*turns.finished, turns.current] if turns.current else turns.finished
        if self.options["choose"] == "any-time" and turns.current:
            # Whoever they interrupt is the last of those that are not still to come.
            now = order[max(len(order) - len(ahead) - 1, 0)][1] if order else None
            offers.insert(0, ("Now", partial(self._go_now, code, holder, now)))
        elif first and first.rank == -_END[RED]:
            del offers[0]
        elif all(map(turns.is_secret, reached)):
            # Once a hidden combatant has gone, first means only first of those in sight.
            offers[:1] = [("First", partial(go, "first", first, None if reached else -_END[code]))]
        if not (offers and last and last.rank == _END[RED]):
            offers.append(("Last", partial(go, "last", last, _END[code])))
        return offers

    def _still_to_come(self, order: list[Spot]) -> list[Spot]:
        turns = self.turns
        if not (turns.finished or turns.current or any(s.announcements for s in turns.upcoming)):
            # The place may outlast this round, so those who sit it out count too.
            return order
        turns_left: dict[str, int] = {}
        for slot in turns.upcoming:
            if slot.starts_turn and not (slot.announcements or slot.out_of_turn):
                for actor in slot.actors:
                    turns_left[actor] = turns_left.get(actor, 0) + 1
        ahead = []
        for place, position in reversed(order):
            if due := [who.id for who in place.members if turns_left.get(who.id)]:
                for actor in due:
                    turns_left[actor] -= 1
                ahead.append((place, position))
        return ahead[::-1]

    def _go(
        self, code: str, holder: Place, where: str, by: Position | None, rank: float | None = None
    ) -> None:
        """Take the count of `by`, and go just ahead of it unless a `rank` is given."""
        if by is not None and rank is None:
            self._cards.move(holder.key, by.count, by, JOKERS[code])
        else:
            count = (by or self._cards.deck[code]).count
            self._cards.put(holder.key, Position(count, rank or _END[code], JOKERS[code]))
        self.table.log(f"{holder} will use the joker to go {where}", kind="joker")

    def _go_now(self, code: str, holder: Place, by: Position | None) -> None:
        self._go(code, holder, "now", by)
        ids = set(holder.ids)
        for slot in self.turns.upcoming:
            if slot.part == "turn" and ids.intersection(slot.actors):
                self.turns.cut_in(slot)
                return
