"""A blind draw from a bag of tokens, one of which ends the round."""

from collections import Counter as Counts
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from tablerules import (
    Audience,
    Choice,
    Combatant,
    Counter,
    Figure,
    Finding,
    Place,
    Prompt,
    Rule,
    Slot,
    Tally,
    Widget,
    command,
    fields,
    hook,
)

END = "end-of-round"


@dataclass
class Token:
    name: str
    """Its slot's `part`, which stays the same whoever it is given to."""
    owner: str = ""
    """By `Place.key`, as is `given_to`."""
    given_to: str | None = None


@dataclass
class State:
    drawn: list[Token] = field(default_factory=list)
    bag: list[Token] = field(default_factory=list)
    """Next first. Nothing that is shown may depend on this order."""


class TokenBag(Rule[State]):
    """Turns are drawn blind from a bag of tokens until the one that ends the round, so some act
    several times and some not at all.
    """

    option_fields = {
        "party_tokens": fields.Whole("Tokens for a player character.", default=2, low=1, high=20),
        "enemy_tokens": fields.OneOf(
            "With `shared`, the GM gives each enemy token to any enemy; with `own`, it goes to "
            "the one who put it in.",
            ["shared", "own"],
            default="shared",
        ),
    }
    stat_fields = {
        "tokens": fields.Whole("Tokens in the bag; by default 1 if not a player's.", low=0, high=20)
    }

    @command()
    def shake(self) -> None:
        """Shake the bag, for use after an undo has shown a token."""
        self.turns.require_fight()
        self._shuffle()
        self.turns.replan()
        self.table.log("The bag is shaken", kind="shuffled")

    @hook
    def round_started(self) -> None:
        self.order_expired()
        self.table.log("The tokens go into the bag", kind="shuffled")

    @hook
    def order_expired(self) -> None:
        self.state.drawn, self.state.bag = [], []

    @hook
    def plan_round(self) -> list[Slot]:
        # Tokens behind the end token are planned too: an interrupt can take one, and so neither a
        # refusal nor a count tells where the round will end.
        places = {place.key: place for place in self.table.places()}
        self._fill(list(places.values()))
        slots = [Slot(place.ids) for place in places.values() if _is_event(place)]
        for token in self.state.drawn + self.state.bag:
            if place := places.get(token.given_to or token.owner):
                slots.append(Slot(place.ids, part=token.name, face_down=True))
            elif token.name == END and places:
                slots.append(Slot([], "End of the round", kind=END, part=END, face_down=True))
        return slots

    @hook
    def prompts(self) -> Iterator[Prompt]:
        token = self._in_hand()
        if token is None or token.name == END or self.options["enemy_tokens"] == "own":
            return
        if not _is_enemy(self.table[self.turns.upcoming[0].actors[0]]):
            return
        enemies = [place for place in self.table.places() if _is_enemy(place.members[0])]
        enemies = [p for p in enemies if not self.table.host_hooks.sits_out(who=p.members[0])]
        if len(enemies) > 1:
            gifts = [Choice(p.ids[0], f"{p}", partial(self._give, token, p)) for p in enemies]
            # Numbered, so that a second click cannot also give away the following token.
            key = f"token-{len(self.state.drawn)}"
            yield Prompt(key, "An enemy token. Who takes it?", gifts, in_play_test="random")

    @hook
    def slot_announced(self, slot: Slot) -> None:
        token = self._token_of(slot)
        if token is not None and slot.out_of_turn:
            # Their earliest token was taken, which would leave their others late in the draw.
            self._shuffle()
            self.turns.replan()
        elif token is not None:
            self._draw(token)
        if slot.part == END:
            self.turns.begin()  # It is too late to interrupt.

    @hook
    def slot_ended(self, slot: Slot) -> None:
        if slot.part == END:
            self.turns.end_round()

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.turns.in_fight:
            left = Counts(a for slot in self.turns.upcoming if slot.face_down for a in slot.actors)
            for who in self.table.combatants:
                if who.pc and not who.defeated:
                    yield Counter(
                        "tokens", "In the bag", left[who.id], on=who, audience=Audience.EVERYONE
                    )

    @hook
    def tally_round(self, tally: Tally) -> None:
        acted = {actor for slot in self.turns.finished for actor in slot.actors}
        tally.update(who.id for who in self.table.combatants if who.id not in acted)

    @hook
    def findings(self, tally: Tally, rounds: int) -> Iterator[Finding]:
        shares = [Figure(f"{p}", tally[p.ids[0]] / rounds, rounds) for p in self.table.places()]
        text = "The end token came first. A play-test gives shared enemy tokens out at random."
        yield Finding("Rounds without a turn", text, shares, "share")

    def _fill(self, places: list[Place]) -> None:
        """Put in the tokens of whoever has none yet."""
        bag = self.state.bag
        present = {token.owner for token in self.state.drawn + bag}
        new = [] if "" in present else [Token(END)]
        for place in places:
            if place.key not in present and not _is_event(place):
                number = max(map(self._tokens_of, place.members))
                new += [Token(f"{place.key}:{n}", place.key) for n in range(number)]
        if new:
            bag += new
            self._shuffle()

    def _shuffle(self) -> None:
        bag, in_hand = self.state.bag, self._in_hand()
        self.chance.shuffle(bag)
        bag.sort(key=lambda token: token is not in_hand)

    def _in_hand(self) -> Token | None:
        """Return the token that is as good as drawn, while the table waits between two slots."""
        turns = self.turns
        if turns.current or not turns.upcoming or not turns.upcoming[0].face_down:
            return None
        return self._token_of(turns.upcoming[0])

    def _tokens_of(self, who: Combatant) -> int:
        return int(who.stats.get("tokens", self.options["party_tokens"] if who.pc else 1))

    def _token_of(self, slot: Slot) -> Token | None:
        """Return the slot's token, if that is still in the bag."""
        return next((token for token in self.state.bag if token.name == slot.part), None)

    def _draw(self, token: Token) -> None:
        self.state.bag.remove(token)
        self.state.drawn.append(token)

    def _give(self, token: Token, place: Place) -> None:
        token.given_to = place.key
        self._draw(token)
        self.turns.replan()


def _is_event(place: Place) -> bool:
    return all(who.event for who in place.members)


def _is_enemy(who: Combatant) -> bool:
    return not (who.pc or who.event or who.side.casefold() == "party")
