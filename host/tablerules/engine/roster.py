"""Adding combatants to the game, and taking them out of it."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any

from tablerules.api.combatants import Combatant, mention
from tablerules.api.errors import TooLarge
from tablerules.api.slots import Slot
from tablerules.api.table import Table
from tablerules.api.widgets import Audience
from tablerules.engine.entries import MOST_COMBATANTS
from tablerules.engine.planning import narrow, plan

_NUMBERED = re.compile(r"(.*) (\d{1,6})")


def add(
    table: Table,
    entries: Iterable[Mapping[str, Any]],
    new_id: Callable[[], str],
    *,
    always_number: bool = False,
) -> list[list[Combatant]]:
    """Add checked entries, and return the combatants that each one made."""
    numbering = _Numbering(table.combatants)
    batches = []
    for entry in entries:
        fields = dict(entry)
        number, name = fields.pop("number"), fields.pop("name")
        if len(table.game.combatants) + number > MOST_COMBATANTS:
            raise TooLarge(f"A table holds at most {MOST_COMBATANTS} combatants.")
        stats = {key: value for key, value in fields.pop("stats").items() if value is not None}
        fields["pc"] = is_pc(entry)
        batch = []
        for _ in range(number):
            who = Combatant(new_id(), name, stats=dict(stats), **fields)
            numbering.note(who, numbered=always_number or number > 1)
            table.game.combatants[who.id] = who
            batch.append(who)
        table.log(f"Joined: {mention(who.id for who in batch)}", kind="joined")
        batches.append(batch)
    arrivals = [who for batch in batches for who in batch]
    for who in arrivals:
        table.host_hooks.combatant_added(who=who)
    if arrivals and table.game.fight is not None:
        plan(table, table.game.fight)
        _tell_gm_when_they_act(table, arrivals)
    return batches


def is_pc(entry: Mapping[str, Any]) -> bool:
    by_side = entry["side"].casefold() == "party" and not entry["event"]
    return bool(by_side if entry["pc"] is None else entry["pc"])


def remove(table: Table, leaving: list[Combatant]) -> None:
    gone = {who.id: who for who in leaving}
    if not gone:
        return

    def outlasts(slot: Slot) -> bool:
        return narrow(slot, [actor for actor in slot.actors if actor not in gone])

    table.log(f"Left: {mention(gone)}", kind="left")
    if fight := table.game.fight:
        fight.finished = [slot for slot in fight.finished if outlasts(slot)]
        fight.upcoming = [slot for slot in fight.upcoming if outlasts(slot)]
        if fight.current is not None and not outlasts(fight.current):
            fight.current = None
        fight.open_turns = [actor for actor in fight.open_turns if actor not in gone]
        table.turns.replan()
    for each in gone:
        del table.game.combatants[each]
    for who in gone.values():
        table.host_hooks.combatant_removed(who=who)


def _tell_gm_when_they_act(table: Table, arrivals: list[Combatant]) -> None:
    moments: dict[str, str] = {}
    previous = table.turns.current
    for slot in table.turns.upcoming:
        known = previous and not previous.face_down and not slot.face_down
        for actor in slot.actors:
            moments.setdefault(actor, f"after {previous}" if known else "this round")
        previous = slot
    # Told in roster order, since the order of the slots may be a secret.
    living = (who for who in arrivals if not who.defeated)
    for when, together in groupby(living, lambda who: moments.get(who.id, "next round")):
        table.log(f"{mention(who.id for who in together)} will act {when}", to=Audience.GM)


class _Numbering:
    """Numbers names on from the highest in use. The visible ignore the hidden, lest a gap show."""

    def __init__(self, combatants: list[Combatant]) -> None:
        self._highest: dict[tuple[str, bool], int] = {}
        for who in combatants:
            self.note(who, numbered=False)

    def note(self, who: Combatant, *, numbered: bool) -> None:
        if numbered:
            who.name = f"{who.name} {self._highest.get((who.name, who.hidden), 0) + 1}"
        if match := _NUMBERED.fullmatch(who.name):
            for among_hidden in {True, who.hidden}:
                key = (match[1], among_hidden)
                self._highest[key] = max(self._highest.get(key, 0), int(match[2]))
