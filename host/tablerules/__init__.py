"""The public plugin API: everything that a rule may import from the host."""

from tablerules.api import fields
from tablerules.api.chance import Chance
from tablerules.api.combatants import Combatant, Place, mention
from tablerules.api.commands import command, player_command
from tablerules.api.errors import Malformed, Refused, TooLate, did_you_mean
from tablerules.api.findings import Figure, Finding, Tally
from tablerules.api.hooks import Pause, hook, hookspec
from tablerules.api.prompts import Choice, Prompt
from tablerules.api.readers import Cell, Column, Reader, Reading
from tablerules.api.rule import API_VERSION, Rule
from tablerules.api.slots import Slot
from tablerules.api.table import Table
from tablerules.api.widgets import (
    Audience,
    Badge,
    Button,
    CardAction,
    Cards,
    Counter,
    Names,
    Text,
    Widget,
)

__all__ = [
    "API_VERSION",
    "Audience",
    "Badge",
    "Button",
    "CardAction",
    "Cards",
    "Cell",
    "Chance",
    "Choice",
    "Column",
    "Combatant",
    "Counter",
    "Figure",
    "Finding",
    "Malformed",
    "Names",
    "Pause",
    "Place",
    "Prompt",
    "Reader",
    "Reading",
    "Refused",
    "Rule",
    "Slot",
    "Table",
    "Tally",
    "Text",
    "TooLate",
    "Widget",
    "command",
    "did_you_mean",
    "fields",
    "hook",
    "hookspec",
    "mention",
    "player_command",
]
