"""Who may act ahead of their turn. Any rule that lets someone do so can ask here."""

from tablerules import Combatant, Refused, Slot, Table
from tablerules_plugins.surprise import Surprise


def is_able(table: Table, who: Combatant) -> bool:
    """Whether `who` could take any turn at all just now."""
    return _why_unable(table, who) is None


def can_be_early(slot: Slot) -> bool:
    # Otherwise a spell that takes a round could be made to go off at once.
    return slot.kind != "spell"


def require_able(table: Table, who: Combatant) -> None:
    table.turns.require_fight()
    if reason := _why_unable(table, who):
        raise Refused(f"{who} {reason}.")


def slot_to_take_early(table: Table, who: Combatant, advice: str = "") -> Slot:
    """Return the next unspent slot of `who`, or refuse. `advice` is for when they have none."""
    require_able(table, who)
    slot = table.turns.next_slot_of(who)
    if slot is None:
        raise Refused(f"{who} has no turn left this round to take early. {advice}".strip())
    if not can_be_early(slot):
        raise Refused(f"{who} is casting a spell, which cannot be hurried.")
    return slot


def _why_unable(table: Table, who: Combatant) -> str | None:
    if who.defeated:
        return "is defeated"
    if table.host_hooks.sits_out(who=who):
        return "cannot act this round"
    if (surprise := table.rule(Surprise)) and surprise.is_surprised(who):
        return "is surprised, and cannot act until their lost turn has gone by"
    return None
