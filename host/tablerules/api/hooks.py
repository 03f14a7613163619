"""The hooks that the host calls. A rule implements one with `@hook`, naming the arguments it wants.

Rules are called after the rules that they need, and otherwise in the order of their names.
"""

from collections.abc import Iterable

import pluggy
from msgspec import Struct

from tablerules.api.combatants import Combatant
from tablerules.api.findings import Finding, Tally
from tablerules.api.prompts import Prompt
from tablerules.api.slots import Slot
from tablerules.api.widgets import Widget

PROJECT = "tablerules"
hook = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


class Pause(Struct):
    """A stop between announcing a slot and beginning it."""

    seconds: float | None = None
    """After this long the slot begins by itself."""


class HostHooks:
    """The host's hook specifications."""

    @hookspec(firstresult=True)
    def plan_round(self) -> list[Slot] | None:
        """Return new slots for the whole round, first to last. At most one rule may answer.

        It is called as a round opens, and again after the roster changes or a rule calls
        `turns.replan()`. So keep what was dealt or rolled in your state, and deal only to those
        who lack a place. The host leaves out what has been played, and whoever is defeated.
        """

    @hookspec(firstresult=True)
    def sits_out(self, who: Combatant) -> bool | None:
        """Return True to take `who` out of the planned slots, or None to leave it to others."""

    @hookspec
    def shape_round(self, slots: list[Slot]) -> None:
        """Edit the planned slots in place. It follows every `plan_round`, so must be repeatable."""

    @hookspec(firstresult=True)
    def renews_order(self) -> bool | None:
        """Return True for a new order in the coming round, or None to leave it to others."""

    @hookspec(firstresult=True)
    def pause_at(self, slot: Slot) -> Pause | None:
        """Return a `Pause` to keep an announced slot from beginning at once."""

    @hookspec(firstresult=True)
    def carries_turn_over(self, who: Combatant) -> bool | None:
        """Return True if the turn that `who` is in has slots in the next round, and ends there."""

    @hookspec
    def check_ruleset(self) -> None:
        """Raise `Refused`, with a sentence, if the rule cannot work beside the others."""

    @hookspec
    def rules_changed(self) -> None:
        """The rule was switched on, or the ruleset changed. Catch up, and refill nothing.

        A rule that missed them while it was off has just been given `fight_ended`,
        `order_expired` and `session_started`, once each.
        """

    @hookspec
    def session_started(self) -> None:
        """A game session began, or the rule was first switched on during one."""

    @hookspec
    def fight_started(self) -> None:
        """A fight began. Its first round has not been planned yet."""

    @hookspec
    def fight_ended(self) -> None:
        """The fight is over."""

    @hookspec
    def order_expired(self) -> None:
        """Forget who has which place: the fight is over, or the order is being renewed."""

    @hookspec
    def round_started(self) -> None:
        """A round began. It has not been planned yet."""

    @hookspec
    def round_ended(self) -> None:
        """The round is over. `turns.finished` still holds its slots."""

    @hookspec
    def slot_announced(self, slot: Slot) -> None:
        """A slot became the current one. If someone cuts in, it is announced again afterwards."""

    @hookspec
    def slot_begun(self, slot: Slot) -> None:
        """The current slot's actors started to act. Called once for a slot."""

    @hookspec
    def slot_ended(self, slot: Slot) -> None:
        """A slot that had begun is over."""

    @hookspec
    def turn_started(self, who: Combatant) -> None:
        """A slot that starts a turn began for `who`."""

    @hookspec
    def turn_ended(self, who: Combatant) -> None:
        """The last slot of that turn is over. Called once for a turn."""

    @hookspec
    def combatant_added(self, who: Combatant) -> None:
        """Someone joined the table."""

    @hookspec
    def combatant_changed(self, who: Combatant, before: Combatant) -> None:
        """A host field or a stat changed. `before` is a copy from just before."""

    @hookspec
    def combatant_removed(self, who: Combatant) -> None:
        """Someone left the table. Drop what you keep for them."""

    @hookspec
    def prompts(self) -> Iterable[Prompt] | None:
        """Yield the questions that are open now, worked out from your state. Change nothing."""

    @hookspec
    def widgets(self) -> Iterable[Widget] | None:
        """Yield what there is to show now, for all seats at once. Change nothing.

        It is not asked again until something that it read has changed.
        """

    @hookspec
    def tally_round(self, tally: Tally) -> None:
        """In a play-test only: count what happened in the round, after its last slot."""

    @hookspec
    def findings(self, tally: Tally, rounds: int) -> Iterable[Finding] | None:
        """In a play-test only: yield what the GM should know, after `rounds` rounds in all."""
