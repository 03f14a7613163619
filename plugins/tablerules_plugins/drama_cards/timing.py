"""The moments that the table can tell apart."""

from tablerules import Combatant, Table, fields

TIMINGS = {
    "any": "At any time",
    "own-turn": "On your turn",
    "other-turn": "On another's turn",
    "announcement": "When a turn is announced",
    "in-fight": "In a fight",
    "out-of-fight": "Out of a fight",
}


def timing_named(when: str) -> str:
    """Return the timing that these words are the name or the wording of, or else `any`."""
    words = fields.slug(when).rstrip(".")
    return next((key for key, text in TIMINGS.items() if words in (key, fields.slug(text))), "any")


def is_time(timing: str, who: Combatant, table: Table) -> bool:
    turns = table.turns
    if timing == "any" or not turns.in_fight:
        return timing in ("any", "out-of-fight")
    slot = turns.known_current
    own = slot is not None and who.id in slot.actors
    match timing:
        case "own-turn":
            return own
        case "other-turn":
            return not own
        case "announcement":
            # Where no rule pauses, a turn begins as it is announced, and the GM is the judge.
            return slot is not None and not (slot.begun and table.host_hooks.pause_at(slot=slot))
    return timing == "in-fight"
