"""Keeping each card in exactly one place: the pile, a hand or the discards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from marshmallow import Schema
from marshmallow.fields import Nested

from tablerules import Audience, Combatant, Refused, Rule, fields
from tablerules_plugins.character_sheet import level
from tablerules_plugins.drama_cards.cards import DramaCard, titles

TOP_LEVEL = 20
_HAND_AND_PLAYS_FROM_LEVEL = {
    1: (4, 2),
    3: (5, 2),
    5: (6, 2),
    7: (6, 3),
    9: (7, 3),
    11: (8, 3),
    13: (8, 4),
    15: (9, 4),
    17: (10, 4),
    19: (10, 5),
    20: (12, 6),
}


class LevelRow(Schema):
    level = fields.Whole("The level from which the row applies.", low=1, high=TOP_LEVEL)
    hand = fields.Whole("Cards dealt.", low=0, high=50)
    plays = fields.Whole("Plays a session.", low=0, high=50)


LEVELS_OPTION = fields.ListOf(
    "Hand and plays a session, as rows of `{level, hand, plays}`. Each holds until the next.",
    Nested(LevelRow),
    default=[
        {"level": first, "hand": hand, "plays": plays}
        for first, (hand, plays) in _HAND_AND_PLAYS_FROM_LEVEL.items()
    ],
    most=TOP_LEVEL,
)


def level_of(who: Combatant) -> int:
    return min(level(who.stats) or 1, TOP_LEVEL)


def rows_by_level(rows: list[Mapping[str, int]]) -> dict[int, Mapping[str, int]]:
    """Return the row for every level. Below the first there are no cards."""
    starting, row = {row["level"]: row for row in rows}, {"hand": 0, "plays": 0}
    by_level: dict[int, Mapping[str, int]] = {0: row}
    for each in range(1, TOP_LEVEL + 1):
        by_level[each] = starting.get(each, by_level[each - 1])
    return by_level


@dataclass
class Hand:
    cards: list[str] = field(default_factory=list)
    dealt: int = 0
    """How much of the session's full hand has come, so that a played card is never made up."""
    used: int = 0
    """Plays used, less plays given."""


@dataclass
class Piles:
    hands: dict[str, Hand] = field(default_factory=dict)
    discards: list[str] = field(default_factory=list)


class Dealer:
    """Moves the cards of a rule's state. It keeps nothing of a game itself."""

    def __init__(self, rule: Rule[Any], deck: dict[str, DramaCard]) -> None:
        self.deck = deck
        self._rule = rule
        self._table = rule.table
        self._rows = rows_by_level(rule.options["levels"])

    @property
    def piles(self) -> Piles:
        piles: Piles = self._rule.state
        return piles

    def cards_of(self, who: Combatant) -> list[DramaCard]:
        hand = self.piles.hands.get(who.id)
        return [self.deck[key] for key in hand.cards] if hand else []

    def row_of(self, who: Combatant) -> Mapping[str, int]:
        return self._rows[level_of(who)]

    def plays(self, who: Combatant) -> tuple[int, int]:
        """Return how many plays someone has left, and how many their level gives."""
        hand, most = self.piles.hands.get(who.id), self.row_of(who)["plays"]
        return max(0, most - hand.used) if hand else most, most

    def allow(self, who: Combatant, plays: int) -> None:
        had, most = self.plays(who)
        left = max(0, had + plays)
        self._hand_of(who).used = most - left
        self._table.log(f"{who}'s Drama plays left: {left}", kind="dealt")

    def discard(self, who: Combatant, cards: list[DramaCard], plays: int = 0) -> None:
        hand = self._hand_of(who)
        hand.used += plays
        for card in cards:
            hand.cards.remove(card.id)
            self.piles.discards.append(card.id)

    def give(self, who: Combatant, card: DramaCard | None = None) -> None:
        """Add a card to a hand: this one, or else one from the pile."""
        hand, piles = self._hand_of(who), self.piles
        if card is None:
            pile = self._pile() or self._take_back_discards()
            if not pile:
                raise Refused("No Drama card is left to give: they are all in hands.")
            card = self.deck[self._rule.chance.draw(pile)]
        elif card.id in piles.discards:
            piles.discards.remove(card.id)
        elif holder := next((k for k, held in piles.hands.items() if card.id in held.cards), None):
            raise Refused(f"{self._table[holder]} holds {card.title}. Take it from them first.")
        hand.cards.append(card.id)
        self._table.log(f"{who} gets the Drama card {card.title}", kind="dealt", to=who)

    def drop_the_absent(self) -> None:
        """Forget whoever has left, and cards that have left the deck, which are then owed."""
        piles = self.piles
        piles.hands = {key: hand for key, hand in piles.hands.items() if self._table.get(key)}
        piles.discards = [key for key in piles.discards if key in self.deck]
        for hand in piles.hands.values():
            kept = [key for key in hand.cards if key in self.deck]
            hand.dealt -= len(hand.cards) - len(kept)
            hand.cards = kept

    def deal(self) -> None:
        """Deal every player character whatever is still due of this session's hand."""
        hands = self.piles.hands
        players = [who for who in self._table.combatants if who.pc and not who.event]
        newcomers = [who for who in players if who.id not in hands]
        before = {who: list(self._hand_of(who).cards) for who in players}
        pile = self._pile()
        if newcomers and len(pile) < sum(map(self._owed, players)):
            pile += self._take_back_discards()
        short = self._deal_around([who for who in players if self._owed(who)], pile)
        if short and newcomers and not any(hand.used for hand in hands.values()):
            self._even_out(short, players)
        for who in players:
            self._announce(who, before[who], is_new=who in newcomers)
        if short:
            sizes = ", ".join(f"{who} {len(hands[who.id].cards)}" for who in players)
            text = f"The Drama deck's {len(self.deck)} cards are too few for full hands: {sizes}"
            self._table.log(text, kind="warning", to=Audience.GM)

    def _deal_around(self, owed: list[Combatant], pile: list[str]) -> list[Combatant]:
        """Deal one at a time to the smallest hand, and return who is still short."""
        hands = self.piles.hands
        if owed and pile:
            # The odd cards of a short deck must not always go to the top of the roster.
            self._rule.chance.shuffle(owed)
        while owed and pile:
            who = min(owed, key=lambda each: hands[each.id].dealt)
            hands[who.id].cards.append(self._rule.chance.draw(pile))
            hands[who.id].dealt += 1
            if not self._owed(who):
                owed.remove(who)
        return owed

    def _even_out(self, short: list[Combatant], players: list[Combatant]) -> None:
        """Before anything is played, joining one by one must come to the same as a single deal."""
        hands = self.piles.hands
        while short := [who for who in short if self._owed(who)]:
            poorest = min((hands[who.id] for who in short), key=lambda hand: len(hand.cards))
            richest = max((hands[who.id] for who in players), key=lambda hand: len(hand.cards))
            if len(richest.cards) - len(poorest.cards) < 2:
                return
            poorest.cards.append(richest.cards.pop())
            poorest.dealt += 1
            richest.dealt -= 1

    def _announce(self, who: Combatant, before: list[str], *, is_new: bool) -> None:
        log, cards = self._table.log, self.piles.hands[who.id].cards
        if new := [self.deck[key] for key in cards if key not in before]:
            log(
                f"Drama cards for {who}, level {level_of(who)}: {titles(new)}", kind="dealt", to=who
            )
        if lost := [self.deck[key] for key in before if key not in cards]:
            log(f"{who} passes on {titles(lost)}, to keep the hands even", kind="dealt", to=who)
        if is_new and level(who.stats) is None:
            text = f"{who}'s sheet lacks `level`, so the Drama hand is that of level 1"
            log(text, kind="warning", to=who)

    def _owed(self, who: Combatant) -> int:
        return max(0, self.row_of(who)["hand"] - self.piles.hands[who.id].dealt)

    def _hand_of(self, who: Combatant) -> Hand:
        if who.event:
            raise Refused(f"{who} is not a creature, and holds no cards.")
        return self.piles.hands.setdefault(who.id, Hand())

    def _pile(self) -> list[str]:
        piles = self.piles
        out = {*piles.discards, *(key for hand in piles.hands.values() for key in hand.cards)}
        return [key for key in self.deck if key not in out]

    def _take_back_discards(self) -> list[str]:
        returning, self.piles.discards = self.piles.discards, []
        if returning:
            self._table.log("The Drama discards are shuffled back into the pile", kind="shuffled")
        return returning
