"""Random commands from random seats, made from the commands' own schemas."""

from functools import cache

from tablerules.api.errors import CommandError, RuleFailed
from tablerules.engine.json_schema import json_schema
from tablerules.testing.guessing import Guesser, strings_in

SHEETS = {
    "dex": [6, 10, 14, 18],
    "int": [8, 14],
    "wis": [10, 16],
    "classes": ["Rogue 5", "Fighter 3 / Cleric 8", "Wizard 20"],
    "attacks": [1, 1, 2, 3],
    "speed": [20, 30],
    "spd": [1, 2, 3, 5],
    "hp": [5, 40],
}
RARE = {"surprised": [True], "interrupts": [2], "initiative_mod": [-4, 12]}
_schemas = {}


def random_stats(random):
    """Return a sheet that now and then lacks a stat."""
    stats = {
        name: random.choice(values) for name, values in SHEETS.items() if random.random() < 0.9
    }
    return stats | {name: random.choice(RARE[name]) for name in RARE if random.random() < 0.15}


def attempt(seat, command, args):
    """Return a command's result or its refusal. A rule that fails is raised."""
    try:
        return seat.do(command, **args)
    except RuleFailed:
        raise
    except CommandError as refusal:
        return refusal


def rule_command(table, view, random, name=None):
    """Return one of the running rules' commands, with arguments that the seat might well send."""
    commands = table.live.views.book.commands
    if not commands:
        return "begin", {}
    name = name or random.choice(list(commands))
    if name not in _schemas:
        _schemas[name] = json_schema(commands[name][0].schema.fields)
    ids = [who["id"] for who in view["combatants"]]
    acting = (view["turn"] or {}).get("actors") or ids
    whose = view["seat"]["combatants"] or random.choice([ids, acting]) or ["nobody"]
    who = random.choice(whose)
    widgets = [row["widgets"] for row in view["combatants"] if row["id"] == who]
    own = [w["value"] for each in widgets for key, w in each.items() if _rule(key) == _rule(name)]
    cards = [card["id"] for v in own if isinstance(v, list) for card in v if isinstance(card, dict)]
    args = Guesser(random, ids, cards or list(strings_in(own))).value(_schemas[name])
    if "who" in _schemas[name]["properties"]:
        args["who"] = who
    return name, args


def onward(view, random):
    """Return the command that moves the table on."""
    if view["phase"] == "idle":
        return "start", {}
    if view["prompts"] and (view["turn"] is None or random.random() < 0.3):
        prompt = random.choice(view["prompts"])
        return "answer", {
            "prompt": prompt["id"],
            "choice": random.choice(prompt["choices"])["value"],
        }
    return ("begin" if view["phase"] == "announced" and random.random() < 0.4 else "next"), {}


def roster_command(view, random):
    ids = [who["id"] for who in view["combatants"]]
    if len(ids) < 3 or (len(ids) < 12 and random.random() < 0.3):
        entry = {"name": f"Foe {view['rev']}", "stats": random_stats(random)}
        kinds = [{}, {"hidden": True}, {"hidden": True, "reveal": True}, {"event": True}]
        kinds += [{"number": 2, "group": random.choice("XY")}, {"side": "party"}]
        return "add", entry | random.choice(kinds)
    edits = [{"defeated": True}, {"defeated": False}, {"defeated": False}, {"hidden": True}]
    edits += [{"hidden": False}, {"group": "X"}, {"group": None}, {"stats": random_stats(random)}]
    name, args = random.choice([("remove", {}), ("jump", {}), *(("edit", e) for e in edits)])
    return name, {"who": random.choice(ids), **args}


@cache
def _rule(key):
    return key.partition(".")[0]
