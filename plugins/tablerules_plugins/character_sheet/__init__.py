"""The stats that several rules share."""

from tablerules_plugins.character_sheet.abilities import ABILITIES, ability_mod
from tablerules_plugins.character_sheet.classes import Classes, level
from tablerules_plugins.character_sheet.rule import (
    CharacterSheet,
    best_initiative_mod,
    initiative_mod,
    movement,
)

__all__ = [
    "ABILITIES",
    "CharacterSheet",
    "Classes",
    "ability_mod",
    "best_initiative_mod",
    "initiative_mod",
    "level",
    "movement",
]
