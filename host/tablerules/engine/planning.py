"""Asking the rules for the round's slots, and fitting them to what has been played."""

from tablerules.api.slots import Slot
from tablerules.api.state import Fight
from tablerules.api.table import Table

Key = tuple[str, str]
NOBODY = ""


def plan(table: Table, fight: Fight) -> None:
    """Replace the upcoming slots with a new plan, in which nobody gains or loses a turn."""
    fight.needs_plan = False
    planned = _ask_rules(table)
    if fight.from_the_top:
        _put_back(fight, planned)
    if fight.finished or fight.current or any(map(_is_pinned, fight.upcoming)):
        _fit(table, fight, planned)
    else:
        fight.upcoming, fight.missed = planned, []


def _ask_rules(table: Table) -> list[Slot]:
    hooks = table.host_hooks
    slots = hooks.plan_round()
    if slots is None:
        slots = [Slot(place.ids) for place in table.places()]
    playing = {who.id for who in table.combatants if not (who.defeated or hooks.sits_out(who=who))}
    planned = [
        slot
        for slot in slots
        if playing.issuperset(slot.actors) or narrow(slot, [a for a in slot.actors if a in playing])
    ]
    hooks.shape_round(slots=planned)
    return planned


def _put_back(fight: Fight, planned: list[Slot]) -> None:
    """Take back the round's first slot if the plan now opens with another."""
    slot, fight.from_the_top = fight.current, False
    if slot is None or slot.out_of_turn or fight.finished:
        return
    if planned and set(_keys(planned[0])).isdisjoint(_keys(slot)):
        fight.put_back += slot.actors if slot.begun else []
        fight.current, fight.window = None, None
        fight.upcoming.append(Slot(slot.actors, part=slot.part))
    elif planned:
        # It is still first, and so not out of turn on its new count.
        slot.count = planned[0].count


def _fit(table: Table, fight: Fight, planned: list[Slot]) -> None:
    position = {key: index for index, slot in enumerate(planned) for key in _keys(slot)}
    was_due = {key for slot in fight.upcoming for key in _keys(slot)}

    def follow_plan(slot: Slot) -> bool:
        """Update a slot that keeps its place in the queue; return whether it still exists."""
        if slot.extra:
            return slot.begun or narrow(slot, [a for a in slot.actors if not table[a].defeated])
        keys = [key for key in _keys(slot) if key in position]
        if not keys:
            return False
        twin = planned[position[keys[0]]]
        slot.out_of_turn |= slot.count != twin.count
        slot.label, slot.kind, slot.count = twin.label, twin.kind, twin.count
        return slot.begun or narrow(slot, [actor for actor, _ in keys if actor])

    current = fight.current
    if current is not None:
        in_place = not current.out_of_turn
        exists = follow_plan(current)
        moved = in_place and current.out_of_turn
        # A turn that has begun lasts until it is ended, whatever befalls its actors.
        if not current.begun and (moved or not exists):
            was_due.update(_keys(current))
            fight.current = None
    pinned = [s for s in fight.upcoming if _is_pinned(s) and follow_plan(s)]
    reached = [*fight.finished, *([fight.current] if fight.current else []), *pinned]
    spent = {key for slot in reached for key in _keys(slot)}
    now = max(
        (
            position[key]
            for slot in reached
            if not slot.out_of_turn
            for key in _keys(slot)
            if key in position and planned[position[key]].count == slot.count
        ),
        default=-1,
    )

    missed: dict[str, None] = {}
    fight.upcoming = pinned
    for index, slot in enumerate(planned):
        due = []
        for key in _keys(slot):
            actor = key[0]
            if key in spent:
                continue
            if slot.starts_turn and index <= now and key not in was_due:
                missed[actor] = None
            elif slot.starts_turn or actor not in missed:
                due.append(actor)
        if due:
            slot.actors = [actor for actor in due if actor]
            fight.upcoming.append(slot)
    fight.missed = [actor for actor in missed if actor]


def _is_pinned(slot: Slot) -> bool:
    return bool(slot.out_of_turn or slot.announcements)


def _keys(slot: Slot) -> list[Key]:
    return [(actor, slot.part) for actor in slot.actors or [NOBODY]]


def narrow(slot: Slot, actors: list[str]) -> bool:
    """Leave only `actors` in the slot; return False if that takes its last actor."""
    had_actors, slot.actors = bool(slot.actors), actors
    return bool(actors) or not had_actors
