"""A head start for those who are not surprised."""

from collections.abc import Iterator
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

    @hook
    def fight_started(self) -> None:
        creatures = [who for who in self.table.combatants if not (who.defeated or who.event)]
        caught = [who.id for who in creatures if who.stats.get("surprised")]
        self.state.skipped.clear()
        self.state.one_sided = 0 < len(caught) < len(creatures)
        if self.state.one_sided:
            self.table.log(f"Surprised: {mention(caught)}", kind="surprised")
            if self.options["style"] == "surprise-round":
                self.turns.round = 0
        elif caught:
            self.table.log("Everyone is surprised, so nobody has a head start", to=Audience.GM)
        self.state.round = self.turns.round

    @hook
    def sits_out(self, who: Combatant) -> bool | None:
        return True if self.state.round == 0 and self._is_caught(who) else None

    @hook
    def shape_round(self, slots: list[Slot]) -> None:
        """Take out each surprised combatant's first turn, and the slots that carry it on."""
        if not self.state.round:
            return
        caught = {who.id for who in self.table.combatants if self._is_caught(who)}
        skipped, skipping, kept = self.state.skipped, set[str](), []
        for slot in slots:
            for actor in caught.intersection(slot.actors) if slot.starts_turn else ():
                is_first = skipped.setdefault(actor, slot.part) == slot.part
                (skipping.add if is_first else skipping.discard)(actor)
            left = [actor for actor in slot.actors if actor not in skipping]
            if left or not slot.actors:
                slot.actors = left
                kept.append(slot)
        slots[:] = kept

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
            for who in filter(self._is_caught, self.table.combatants):
                yield Badge("surprised", "Surprise", "Surprised", "bad", on=who, audience=everyone)

    @hook
    def findings(self) -> Iterator[Finding]:
        text = "It changes only how a fight opens, and only if some combatants are `surprised`."
        yield Finding("Surprise", text)

    def _is_caught(self, who: Combatant) -> bool:
        return self.state.one_sided and bool(who.stats.get("surprised"))

    def _clear(self) -> None:
        if self.state.round is not None:
            self.state.round, self.state.one_sided, self.state.skipped = None, False, {}
            for who in self.table.combatants:
                if "surprised" in who.stats:
                    self.table.update(who, stats={"surprised": None})
