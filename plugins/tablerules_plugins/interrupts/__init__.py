"""Cards that let a combatant act ahead of whoever is announced."""

from tablerules_plugins.interrupts.rule import Interrupts

__all__ = ["Interrupts"]
