"""A head start for those who are not surprised."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tablerules import (
    Audience,
    Badge,
    Combatant,
    Finding,
    Rule,
    Slot,
    Widget,
    fields,
    hook,
    mention,
)


@dataclass
class State:
    round: int | None = None
    """The fight's opening round, until it is over and the stat has been cleared."""
    one_sided: bool = False
    """False if everyone was surprised, or nobody: then no one has a head start."""
    skipped: dict[str, str] = field(default_factory=dict)
    """The `part` of the turn that each loses, which a shuffle in mid-round must not change."""
    plan: list[str] = field(default_factory=list)
    """The opening round's slots, as `_key` writes them."""
    lost_before: dict[str, int] = field(default_factory=dict)
    """Where in `plan` each one's lost turn is over. One that is drawn blind has no such place."""
    recovered: list[str] = field(default_factory=list)
    """Those whose lost turn has gone by."""


class Surprise(Rule[State]):
    """Opens a fight with a round in which only those who are not `surprised` act."""

    needs = ("character-sheet",)
    option_fields = {
        "style": fields.OneOf(
            "`surprise-round` adds a round 0 for the others; with `skip-first-turn` the fight "
            "opens as usual, and the surprised lose their first turn.",
            ["surprise-round", "skip-first-turn"],
            default="surprise-round",
        ),
    }

    def is_surprised(self, who: Combatant) -> bool:
        """Whether `who` has yet to get over it, and so cannot act out of turn."""
        return self._is_caught(who) and who.id not in self.state.recovered

    @hook
    def fight_started(self) -> None:
        creatures = [who for who in self.table.combatants if not (who.defeated or who.event)]
        caught = [who.id for who in creatures if who.stats.get("surprised")]
        self._forget()
        self.state.one_sided = 0 < len(caught) < len(creatures)
        if self.state.one_sided:
            self.table.log(f"Surprised: {mention(caught)}", kind="surprised")
            if self.options["style"] == "surprise-round":
                self.turns.round = 0
        elif caught:
            self.table.log("Everyone is surprised, so nobody has a head start", to=Audience.GM)
        self.state.round = self.turns.round if caught else None

    @hook
    def sits_out(self, who: Combatant) -> bool | None:
        return True if self.state.round == 0 and self._is_caught(who) else None

    @hook
    def shape_round(self, slots: list[Slot]) -> None:
        """Take out each surprised combatant's first turn, and the slots that carry it on."""
        if not (self.state.round and self.state.one_sided):
            return
        caught = {who.id for who in self.table.combatants if self._is_caught(who)}
        skipped, skipping, kept = self.state.skipped, set[str](), []
        lost_before = self.state.lost_before = {}
        for slot in slots:
            for actor in caught.intersection(slot.actors) if slot.starts_turn else ():
                is_first = skipped.setdefault(actor, slot.part) == slot.part
                (skipping.add if is_first else skipping.discard)(actor)
            losing = [actor for actor in slot.actors if actor in skipping]
            left = [actor for actor in slot.actors if actor not in skipping]
            if left or not slot.actors:
                slot.actors = left
                kept.append(slot)
            if not slot.face_down:
                lost_before |= dict.fromkeys(losing, len(kept))
        slots[:] = kept
        self.state.plan = [self._key(slot) for slot in kept]

    @hook
    def slot_announced(self, slot: Slot) -> None:
        state = self.state
        if state.lost_before and not slot.out_of_turn and (key := self._key(slot)) in state.plan:
            now = state.plan.index(key)
            self._recover(actor for actor, place in state.lost_before.items() if place <= now)

    @hook
    def turn_started(self, who: Combatant) -> None:
        if who.id in self.state.skipped:
            self._recover([who.id])

    @hook
    def round_ended(self) -> None:
        self._clear()

    @hook
    def fight_ended(self) -> None:
        self._clear()

    @hook
    def rules_changed(self) -> None:
        if self.state.round != self.turns.round:
            self._clear()

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.state.one_sided:
            everyone = Audience.EVERYONE
            for who in filter(self.is_surprised, self.table.combatants):
                yield Badge("surprised", "Surprise", "Surprised", "bad", on=who, audience=everyone)

    @hook
    def findings(self) -> Iterator[Finding]:
        text = "It changes only how a fight opens, and only if some combatants are `surprised`."
        yield Finding("Surprise", text)

    def _is_caught(self, who: Combatant) -> bool:
        return self.state.one_sided and bool(who.stats.get("surprised"))

    def _key(self, slot: Slot) -> str:
        """Tell a slot from the round's others, whichever of a group's members have left it."""
        return f"{self.table[slot.actors[0]].place_key if slot.actors else ''}/{slot.part}"

    def _recover(self, actors: Iterable[str]) -> None:
        self.state.recovered = sorted({*self.state.recovered, *actors})

    def _forget(self) -> None:
        state = self.state
        state.round, state.one_sided, state.skipped = None, False, {}
        state.plan, state.lost_before, state.recovered = [], {}, []

    def _clear(self) -> None:
        if self.state.round is not None:
            self._forget()
            for who in self.table.combatants:
                if "surprised" in who.stats:
                    self.table.update(who, stats={"surprised": None})
