"""The little language of a card's `effect`: `target: heal 2d4+level; advantage`."""

import re
from dataclasses import dataclass

from marshmallow import ValidationError

from tablerules import did_you_mean

RECIPIENTS = ("self", "target", "allies", "foes")

# Narrower than dice notation, so that checking a deck need not load the dice parser.
_AMOUNT = r"([1-9]\d?d[1-9]\d{0,2}|\d{1,3}|level)(\+(\d{1,3}|level)){0,3}"
CONDITION = (
    r"(?P<name>.{1,40}?)( for (?P<rounds>[1-9]\d?)( rounds?)?| until (the )?(?P<until>start|end))?"
)

# Each effect's pattern for what follows its name, and an example of that.
EFFECTS = {
    "act-now": ("", ""),
    "act-next": ("", ""),
    "extra-turn": ("", ""),
    "redraw": ("", ""),
    "alert": ("", ""),
    "interrupts": (r"[1-9]", "1"),
    "draw": (r"[1-9]", "1"),
    "plays": (r"[1-9]", "1"),
    "advantage": ("", ""),
    "disadvantage": ("", ""),
    "bonus": (_AMOUNT, "1d4"),
    "penalty": (_AMOUNT, "1d4"),
    "heal": (_AMOUNT, "2d4+level"),
    "temporary": (_AMOUNT, "5+level"),
    "damage": (_AMOUNT, "2d6"),
    "condition": (CONDITION, "Dodging until start"),
    "cure": (r".+", "Charmed, Frightened"),
}


@dataclass(frozen=True)
class Step:
    recipient: str
    effect: str
    argument: str = ""


def read_effect(text: str) -> list[Step]:
    steps = []
    for written in filter(str.strip, text.split(";")):
        recipient, _, rest = written.rpartition(":")
        effect, _, argument = rest.strip().partition(" ")
        argument = re.sub(r" ?\+ ?", "+", argument)
        steps.append(Step(recipient.strip().casefold() or "self", effect.casefold(), argument))
    return steps


def check_effect(text: str) -> None:
    for step in read_effect(text):
        if step.recipient not in RECIPIENTS:
            allowed = ", ".join(f"`{each}`" for each in RECIPIENTS)
            raise ValidationError(f"Before a colon write one of {allowed}.")
        if step.effect not in EFFECTS:
            hint = did_you_mean(step.effect, EFFECTS)
            raise ValidationError(f"There is no effect `{step.effect}`{hint}")
        pattern, example = EFFECTS[step.effect]
        if not re.fullmatch(pattern, step.argument, re.ASCII):
            written = f"{step.effect} {example}".strip()
            raise ValidationError(f"Write `{step.effect}` like this: `{written}`.")
