"""Dice. Any rule may `parse("2d6+1").roll(self.chance)`, whether or not `dice` is on."""

from tablerules_plugins.dice.expression import Expression, Pool, Roll
from tablerules_plugins.dice.notation import Notation, parse
from tablerules_plugins.dice.rule import Damage, Dice, DiceHooks

__all__ = ["Damage", "Dice", "DiceHooks", "Expression", "Notation", "Pool", "Roll", "parse"]
