"""The commands, hooks and widgets of Drama cards."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress

from tablerules import (
    Audience,
    CardAction,
    Cards,
    Choice,
    Combatant,
    Counter,
    Figure,
    Finding,
    Malformed,
    Prompt,
    Refused,
    Rule,
    Widget,
    command,
    fields,
    hook,
    hookspec,
    player_command,
)
from tablerules_plugins.character_sheet import level
from tablerules_plugins.drama_cards.cards import CardRow, DramaCard, build_deck, find_card, titles
from tablerules_plugins.drama_cards.dealer import LEVELS_OPTION, Dealer, Piles
from tablerules_plugins.drama_cards.resolving import Resolution, steps_in_play
from tablerules_plugins.drama_cards.timing import TIMINGS, is_time

_CARD = "A card's id or title."
_ACTIONS = (CardAction("Play", "play", "card"), CardAction("Spend two", "pair", "cards", pick=2))


@dataclass
class Played:
    """A card, or a pair, that is about to take effect."""

    player: str
    title: str
    effect: str


@dataclass
class State(Piles):
    untargeted: dict[str, Played] = field(default_factory=dict)
    """By card id: those whose player has yet to say whom they are for."""


class DramaHooks:
    @hookspec
    def drama_card_played(self, who: Combatant, card: DramaCard) -> None:
        """A card was played for its benefit. Raise `Refused` to leave it in the hand."""


class DramaCards(Rule[State]):
    """Takes the place of Inspiration: each game session, every player character is dealt a secret
    hand of one-off benefits, and may play a few of them.
    """

    needs = ("character-sheet",)
    hookspecs = DramaHooks
    option_fields = {
        "deck": fields.Rows("Your own deck, as a YAML or CSV file.", CardRow, shipped="drama"),
        "tiers": fields.ListOf(
            "The tiers to play with; by default all. The shipped deck has `edge`, `stunt` and "
            "`twist`.",
            fields.Text("A tier.", longest=30),
            default=None,
            most=50,
        ),
        "levels": LEVELS_OPTION,
        "pair_uses": fields.Whole(
            "Plays used by spending two cards together.", default=2, low=0, high=2
        ),
    }

    @cached_property
    def dealer(self) -> Dealer:
        return Dealer(self, build_deck(self.options["deck"] or [], self.options["tiers"]))

    @player_command(
        who=fields.Who(),
        card=fields.Text(_CARD),
        target=fields.Who("Whom it is for, if it names someone.", default=None),
    )
    def play(self, who: Combatant, card: str, target: Combatant | None) -> None:
        """Play a card for its benefit. The GM may play one outside its timing."""
        played = self._held(who, card)
        on_time = is_time(played.timing, who, self.table)
        if not on_time and not self.table.by_gm:
            raise Refused(f"{played.title} can be played only {TIMINGS[played.timing].lower()}.")
        self._spend(who, [played], 1)
        if played.timing != "announcement":
            self.turns.begin_for(who)
        leave = "" if on_time else ", by the GM's leave"
        text = f"{who} plays {played.title}{leave} ({played.when}): {played.text}"
        self.table.log(text, kind="card-played")
        self._resolve(played.id, Played(who.id, played.title, played.effect), target)
        self.table.hooks(DramaHooks).drama_card_played(who=who, card=played)

    @player_command(
        who=fields.Who(),
        cards=fields.ListOf("Two cards.", fields.Text(_CARD), most=2),
        effect=fields.OneOf("What the two cards buy.", ["advantage", "disadvantage"]),
        target=fields.Who("Whose roll; for advantage, by default your own.", default=None),
    )
    def pair(self, who: Combatant, cards: list[str], effect: str, target: Combatant | None) -> None:
        """Spend any two cards for advantage on a roll, or to give an opponent disadvantage."""
        spent = [self._held(who, card) for card in cards]
        if len(set(spent)) != 2:
            raise Malformed("Choose two different cards.")
        self._spend(who, spent, self.options["pair_uses"])
        self.turns.begin_for(who)
        target = target or (who if effect == "advantage" else None)
        text = f"{who} spends {spent[0].title} and {spent[1].title} for {effect}"
        self.table.log(text, kind="card-played")
        self._resolve(spent[0].id, Played(who.id, effect.title(), f"target: {effect}"), target)

    @command(who=fields.Who(), card=fields.Text(f"{_CARD} By default a random one.", default=None))
    def give(self, who: Combatant, card: str | None) -> None:
        """Give someone a card. It brings no extra play."""
        deck = list(self.dealer.deck.values())
        self.dealer.give(who, find_card(card, deck, "The deck has no card") if card else None)

    @command(who=fields.Who(), card=fields.Text(_CARD))
    def take(self, who: Combatant, card: str) -> None:
        """Discard a card from someone's hand, using none of their plays."""
        taken = self._held(who, card)
        self.dealer.discard(who, [taken])
        self.table.log(f"The GM takes {taken.title} from {who}", kind="dealt", to=who)

    @command(
        who=fields.Who(),
        plays=fields.Whole("How many; below 0 takes plays away.", default=1, low=-50, high=50),
    )
    def allow(self, who: Combatant, plays: int) -> None:
        """Give someone more plays, for this game session."""
        self.dealer.allow(who, plays)

    @hook
    def check_ruleset(self) -> None:
        _ = self.dealer

    @hook
    def session_started(self) -> None:
        state = self.state
        state.hands, state.discards, state.untargeted = {}, [], {}
        self.dealer.deal()

    @hook
    def rules_changed(self) -> None:
        self.dealer.drop_the_absent()
        self.dealer.deal()

    @hook
    def combatant_added(self, who: Combatant) -> None:
        if who.pc and who.id not in self.state.hands:
            self.dealer.deal()

    @hook
    def combatant_changed(self, who: Combatant, before: Combatant) -> None:
        if who.pc and (not before.pc or level(who.stats) != level(before.stats)):
            self.dealer.deal()

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self.state.hands.pop(who.id, None)

    @hook
    def prompts(self) -> Iterator[Prompt]:
        for key, waiting in self.state.untargeted.items():
            if who := self.table.get(waiting.player):
                choices = [
                    Choice(each.id, f"{each}", partial(self._aim, key, each))
                    for each in self.table.combatants
                    if not (each.event or each.hidden)
                ]
                choices.append(Choice("nobody", "Nobody here", partial(self._aim, key, None)))
                yield Prompt(key, f"{waiting.title}: on whom?", choices, who, blocks=False)

    @hook
    def widgets(self) -> Iterator[Widget]:
        dealer, owner = self.dealer, Audience.OWNER
        for each, hand in self.state.hands.items():
            if who := self.table.get(each):
                cards, (left, most) = [dealer.deck[key] for key in hand.cards], dealer.plays(who)
                affordable = (left > 0, left >= self.options["pair_uses"] and len(cards) > 1)
                faces, actions = [c.face for c in cards], tuple(compress(_ACTIONS, affordable))
                yield Cards(
                    "hand", "Drama cards", faces, titles(cards), actions, on=who, audience=owner
                )
                yield Counter(
                    "plays_left", "Drama plays", left, max(left, most), on=who, audience=owner
                )

    @hook
    def findings(self) -> Iterator[Finding]:
        rows = {who: self.dealer.row_of(who) for who in self.table.combatants if who.pc}
        figures = [
            Figure(f"{who}", row[column], series=series)
            for who, row in rows.items()
            for column, series in (("hand", "Cards in hand"), ("plays", "Plays a session"))
        ]
        wanted, size = sum(row["hand"] for row in rows.values()), len(self.dealer.deck)
        text = f"Full hands need {wanted} cards, and the deck has {size}."
        yield Finding("Drama cards", f"{text} Nobody plays one in a play-test.", figures)

    def _held(self, who: Combatant, card: str) -> DramaCard:
        return find_card(card, self.dealer.cards_of(who), f"{who} holds no card")

    def _spend(self, who: Combatant, cards: list[DramaCard], plays: int) -> None:
        left, _ = self.dealer.plays(who)
        if not left and plays:
            raise Refused(f"{who} has no Drama plays left this session.")
        if left < plays:
            raise Refused(f"Two cards use {plays} plays, and {who} has only {left} left.")
        self.dealer.discard(who, cards, plays)

    def _resolve(self, key: str, played: Played, target: Combatant | None) -> None:
        """Carry out a card's effects, or first ask for the target that they need."""
        self.state.untargeted[key] = played
        if target or all(
            step.recipient != "target" for step in steps_in_play(self.table, played.effect)
        ):
            self._aim(key, target)

    def _aim(self, key: str, target: Combatant | None) -> None:
        played = self.state.untargeted.pop(key)
        who = self.table[played.player]
        if target not in (None, who):
            self.table.log(f"{played.title}: {who} chooses {target}", kind="card-played")
        resolution = Resolution(self.table, self.dealer, self.chance, played.title, who, target)
        resolution.carry_out(steps_in_play(self.table, played.effect))
