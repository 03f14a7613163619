"""Cards that let a combatant act ahead of whoever is announced."""

from tablerules_plugins.interrupts.early import require_able, slot_to_take_early
from tablerules_plugins.interrupts.rule import Interrupts

__all__ = ["Interrupts", "require_able", "slot_to_take_early"]
