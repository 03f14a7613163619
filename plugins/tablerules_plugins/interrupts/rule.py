"""Counting interrupt cards, and playing one at an announcement."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import (
    Audience,
    Button,
    Combatant,
    Counter,
    Figure,
    Finding,
    Pause,
    Refused,
    Rule,
    Slot,
    TooLate,
    Widget,
    command,
    fields,
    hook,
    player_command,
)
from tablerules_plugins.interrupts.allowance import FORMULA_OPTIONS, allowance
from tablerules_plugins.interrupts.early import (
    can_be_early,
    is_able,
    require_able,
    slot_to_take_early,
)


@dataclass
class State:
    """Both are by combatant, and kept apart so that editing a sheet gives no played card back."""

    dealt: dict[str, int] = field(default_factory=dict)
    spent: dict[str, int] = field(default_factory=dict)
    """Cards played, less cards given."""


class Interrupts(Rule[State]):
    """Announces each turn before it begins. Until it does, anyone else may play an interrupt card
    and act first. A played card is gone for the game session.
    """

    needs = ("character-sheet",)
    option_fields = {
        "turn": fields.OneOf(
            "`moved` takes the interrupter's own turn early; `extra` is a turn on top of it.",
            ["moved", "extra"],
            default="moved",
        ),
        "window": fields.Number(
            "Seconds after which an announced turn begins by itself; with 0 it waits.",
            default=0,
            high=600,
        ),
        **FORMULA_OPTIONS,
    }

    def left(self, who: Combatant) -> int:
        state = self.state
        return max(0, state.dealt.get(who.id, 0) - state.spent.get(who.id, 0))

    @player_command(who=fields.Who("Who interrupts."))
    def play(self, who: Combatant) -> dict[str, int]:
        """Play an interrupt card, and act before whoever is announced."""
        require_able(self.table, who)
        announced = self.turns.known_current
        if not self.left(who):
            raise Refused(f"{who} has no interrupt cards left this session.")
        if announced is None:
            raise TooLate("No turn has been announced, so there is nothing to interrupt.")
        if who.id in announced.actors:
            raise Refused(f"It is already {who}'s turn.")
        if announced.begun:
            raise TooLate("Too late: this turn has begun. The card is not spent.")
        slot = self._slot_for(who)
        self.state.spent[who.id] = self.state.spent.get(who.id, 0) + 1
        whom = "" if self.turns.is_secret(announced) else f" {announced}"
        self.table.log(f"{who} interrupts{whom}", kind="interrupted")
        self.turns.cut_in(slot, only=who)
        return {"left": self.left(who)}

    @command(
        who=fields.Who(),
        number=fields.Whole("How many; below 0 takes cards away.", default=1, low=-99, high=99),
    )
    def give(self, who: Combatant, number: int) -> None:
        """Give someone interrupt cards, for this game session."""
        state, had = self.state, self.left(who)
        has = max(0, had + number)
        state.spent[who.id] = state.dealt.setdefault(who.id, 0) - has
        change = f"{'gains' if number >= 0 else 'loses'} {_cards(abs(has - had))}"
        readers = Audience.EVERYONE if who.pc else who
        self.table.log(f"{who} {change}, and has {has}", kind="dealt", to=readers)

    @hook
    def pause_at(self, slot: Slot) -> Pause | None:
        # Even when no card seems to be left, or a pause would betray a foe who holds one.
        return Pause(self.options["window"] or None) if slot.actors else None

    @hook
    def session_started(self) -> None:
        self.state.dealt.clear()
        self.state.spent.clear()
        self.rules_changed()

    @hook
    def rules_changed(self) -> None:
        for who in self.table.combatants:
            self._count(who)

    @hook
    def combatant_added(self, who: Combatant) -> None:
        self._count(who)

    @hook
    def combatant_changed(self, who: Combatant) -> None:
        self._count(who)

    @hook
    def combatant_removed(self, who: Combatant) -> None:
        self.state.dealt.pop(who.id, None)
        self.state.spent.pop(who.id, None)

    @hook
    def widgets(self) -> Iterator[Widget]:
        turns, in_fight = self.turns, self.turns.in_fight
        holders = [who for each in self.state.dealt if (who := self.table.get(each))]
        able = set(self._could_interrupt(holders))
        secret = turns.current is not None and turns.is_secret(turns.current)
        for who in holders:
            dealt = self.state.dealt[who.id]
            left, seen_by = self.left(who), Audience.EVERYONE if who.pc else Audience.OWNER
            yield Counter("left", "Interrupts", left, max(left, dealt), on=who, audience=seen_by)
            if in_fight and (left or dealt):
                playable = left > 0 and who in able
                yield _button(who, playable and not secret, Audience.OWNER)
                if playable and secret:
                    # A button that lit up would tell a player that a hidden foe is announced.
                    yield _button(who, True, Audience.GM)

    @hook
    def findings(self) -> Iterator[Finding]:
        counted = ((who, allowance(who, self.options)) for who in self.table.combatants)
        yield Finding(
            "Interrupt cards a session",
            "Nobody plays one in a play-test, so the other figures show the order as it is drawn.",
            [Figure(f"{who}", allowed.cards) for who, allowed in counted if allowed],
        )

    def _slot_for(self, who: Combatant) -> Slot:
        if self.options["turn"] == "moved":
            advice = "The GM can allow one more with the option `turn: extra`."
            return slot_to_take_early(self.table, who, advice)
        # Their own turn is the one that effects tick on.
        return Slot([who.id], "Interrupt", starts_turn=False)

    def _could_interrupt(self, holders: list[Combatant]) -> list[Combatant]:
        """Return those who could interrupt now, given a card."""
        announced = self.turns.current
        if announced is None or announced.begun:
            return []
        others = [who for who in holders if who.id not in announced.actors]
        if self.options["turn"] == "moved":
            coming = {a: slot for slot in reversed(self.turns.upcoming) for a in slot.actors}
            others = [who for who in others if who.id in coming and can_be_early(coming[who.id])]
        return [who for who in others if is_able(self.table, who)]

    def _count(self, who: Combatant) -> None:
        """Bring someone's allowance up to date with their sheet, and say how it adds up."""
        dealt, allowed = self.state.dealt, allowance(who, self.options)
        if allowed is None:
            if who.id in dealt:
                dealt[who.id] = 0
        elif allowed.cards != dealt.get(who.id):
            dealt[who.id] = allowed.cards
            text = f"{who} gets {_cards(allowed.cards)} a session: {allowed.working}"
            self.table.log(text, kind="dealt", to=who)
            if allowed.missing:
                lacks = ", ".join(f"`{stat}`" for stat in allowed.missing)
                text = f"{who}'s sheet lacks {lacks}, so the interrupt count may be wrong"
                self.table.log(text, kind="warning", to=who)


def _button(who: Combatant, enabled: bool, audience: Audience) -> Button:
    return Button(
        "play", "Interrupt", "play", enabled=enabled, prominent=True, on=who, audience=audience
    )


def _cards(number: int) -> str:
    return f"{number} interrupt card{'' if number == 1 else 's'}"
