"""Whoever acted picks who is next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tablerules import Audience, Choice, Finding, Names, Prompt, Rule, Slot, Widget, hook


@dataclass
class State:
    picker: str | None = None


class Popcorn(Rule[State]):
    """Whoever acted picks the next from those who have not. The last picks who opens the next
    round, and may pick themselves.
    """

    @hook
    def plan_round(self) -> list[Slot]:
        # The hidden come last, so that nobody is asked a question because of them.
        places = sorted(self.table.places(), key=lambda place: place.hidden)
        return [Slot(place.ids, face_down=True) for place in places]

    @hook
    def slot_ended(self, slot: Slot) -> None:
        if slot.actors:
            self.state.picker = max(slot.actors, key=lambda actor: self.table[actor].pc)

    @hook
    def fight_ended(self) -> None:
        self.state.picker = None

    @hook
    def prompts(self) -> Iterator[Prompt]:
        left = self.turns.upcoming
        if self.turns.current or not left or not left[0].face_down:
            return
        if len([slot for slot in left if not self.turns.is_secret(slot)] or left) > 1:
            picks = [Choice(s.actors[0], f"{s}", partial(self.turns.queue_next, s)) for s in left]
            text = "Who goes next?" if self.turns.finished else "Who opens the round?"
            picker = self.table.get(self.state.picker)
            yield Prompt("next", text, picks, picker, in_play_test="random")

    @hook
    def widgets(self) -> Iterator[Widget]:
        if self.turns.in_fight:
            left = [actor for slot in self.turns.upcoming for actor in slot.actors]
            yield Names("left", "Still to act", left, audience=Audience.EVERYONE)

    @hook
    def findings(self) -> Iterator[Finding]:
        yield Finding("Who is picked", "A play-test picks at random; your players will not.")
