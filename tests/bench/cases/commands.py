"""Every command, and joining, with seven seats: at 12 and 200 combatants, and growth to 2,000."""

import json
import statistics
import time
from itertools import count

from bench.load import ALL_BUT_JOKERS, load_client, running_server, set_table
from tablerules.api.commands import commands_of
from tablerules.engine.host_commands import HOST_COMMANDS
from tablerules.hosting.commands import TABLE_COMMANDS
from tablerules.loading.plugins import installed_catalog

SIZES, REPEATS = (12, 200, 2000), 7
HERO, FOE = {"who": "Hero 3"}, {"who": "Foe 7"}
HIS_TURN = ("jump", HERO)
NAMES = map(str, count())
# How many undos take a command back, where that is not one.
UNDONE_BY = dict.fromkeys(TABLE_COMMANDS.keys() - {"load-encounter"}, 0) | {"undo": -1, "redo": 1}


def hand(view):
    (hero,) = (who for who in view["combatants"] if who["name"] == HERO["who"])
    return hero["widgets"]


def drama(view):
    return [card["id"] for card in hand(view)["drama-cards.hand"]["value"]]


def first_choice(view):
    prompt = view["prompts"][0]
    return {"prompt": prompt["id"], "choice": prompt["choices"][0]["value"]}


def first_drama_card(view):
    return HERO | {"card": drama(view)[0]}


def spare_card(view):
    return next(w["value"]["args"] for key, w in hand(view).items() if "edges.choose" in key)


PRONE = HERO | {"name": "Prone"}
CAST = ("segmented-time.cast", HERO | {"spell": "Sleep", "time": "round"})
SAVE = ("save-encounter", {"name": "Den", "combatants": [{"name": "Wolf", "number": 6}]})
INVITE = ("invite", FOE)

# By ruleset. A scene's last step is timed; arguments are a mapping, or a function of the GM's view.
SCENES = {
    (*ALL_BUT_JOKERS, "jokers", "hit-points", "conditions", "hold", "surprise"): [
        [("next", {})],
        [("begin", {})],
        [HIS_TURN],
        [("add", {"name": "Wolf", "number": 6})],
        [("add-many", {"combatants": [{"name": "Wolf"}, {"name": "Bat", "hidden": True}]})],
        [("edit", FOE | {"hidden": True})],
        [("remove", FOE)],
        [("end", {})],
        [("end", {}), ("start", {})],
        [("new-session", {})],
        [("suspend", {"rule": "hold"})],
        [("suspend", {"rule": "hold"}), ("resume", {"rule": "hold"})],
        [("next", {}), ("undo", {})],
        [("next", {}), ("undo", {}), ("redo", {})],
        [INVITE, ("revoke", FOE), INVITE],
        [INVITE, ("revoke", FOE)],
        [("new-table", lambda _: {"name": next(NAMES), "ruleset": "drama-table"})],
        [SAVE],
        [SAVE, ("get-encounter", {"name": "Den"})],
        [SAVE, ("load-encounter", {"name": "Den"})],
        [SAVE, ("delete-encounter", {"name": "Den"})],
        [("card-initiative.redraw", HERO)],
        [("card-initiative.set", HERO | {"card": "9H"})],
        [("card-initiative.swap", HERO | {"with": FOE["who"]})],
        [("conditions.add", PRONE)],
        [("conditions.add", PRONE), ("conditions.remove", PRONE)],
        [("dice.roll", {"dice": "4d6kh3+2"})],
        [("dice.damage", {"weapon": "2d6+4", "extra": "3d6", "critical": True})],
        [("drama-cards.allow", HERO)],
        [("drama-cards.give", HERO)],
        [("drama-cards.take", first_drama_card)],
        [("drama-cards.play", first_drama_card)],
        [("drama-cards.pair", lambda v: HERO | {"cards": drama(v)[:2], "effect": "advantage"})],
        *(
            [(f"hit-points.{verb}", FOE | {"amount": 3})]
            for verb in ("damage", "heal", "temporary")
        ),
        [("hit-points.rest", {})],
        [HIS_TURN, ("hold.wait", HERO)],
        [HIS_TURN, ("hold.wait", HERO), ("hold.act", HERO)],
        [("interrupts.give", HERO)],
        [("jump", FOE), ("interrupts.play", HERO)],
        [HIS_TURN, ("segmented-time.move", HERO | {"distance": 20})],
        [HIS_TURN, CAST],
        [HIS_TURN, CAST, ("segmented-time.disrupt", HERO)],
    ],
    ("card-edges",): [
        [
            ("end", {}),
            ("edit", HERO | {"stats": {"improved_level_headed": True}}),
            ("start", {}),
            ("card-edges.choose", spare_card),
        ]
    ],
    ("initiative-deck",): [[("initiative-deck.shuffle", {})]],
    ("popcorn",): [[("answer", first_choice)]],
    ("rolled-initiative",): [
        [("rolled-initiative.redraw", HERO)],
        [("rolled-initiative.set", HERO | {"total": 15})],
    ],
    ("side-initiative",): [
        [("side-initiative.set", HERO | {"total": 99})],
        [("side-initiative.set", HERO | {"total": 99}), ("side-initiative.done", HERO)],
    ],
    ("token-bag",): [[("token-bag.shake", {})]],
}


def send(feed, command, args):
    """Return the milliseconds until the reply, which follows every seat's new view."""
    began = time.perf_counter()
    feed.send(do=command, args=args)
    while not (text := feed.socket.recv(60)).startswith('{"type":"reply"'):
        pass
    took = 1000 * (time.perf_counter() - began)
    assert json.loads(text)["ok"], (command, text)
    return took


def time_scene(gm, feed, scene):
    """Play a scene, and take it back. Return its last step's time."""
    steps = 0
    for command, args in scene:
        took = send(feed, command, args(gm.view) if callable(args) else args)
        steps += UNDONE_BY.get(command, 1)
    for _ in range(steps):
        send(feed, "undo", {})
    return took


def time_joining(table):
    began = time.perf_counter()
    feed = table.gm.feed()
    feed.socket.recv(60)
    took = 1000 * (time.perf_counter() - began)
    feed.socket.close()
    return took


def time_claiming(table):
    table.gm.do("revoke", **HERO)
    guest = table.invite(guests=True).feed()
    guest.receive("view")
    took = send(guest, "claim", HERO)
    guest.socket.close()
    return took


def time_everything(server, size):
    def median(action, *args):
        return statistics.median(action(*args) for _ in range(REPEATS))

    times, home = {}, server.gm.feed()
    for rules, scenes in SCENES.items():
        # Dealt one each, so many foes would hold every card, and leave none to choose.
        group = "Horde" if "card-edges" in rules else None
        table, tokens = set_table(server, list(rules), size, group)
        while "jokers" in rules and (view := table.gm.view)["prompts"]:
            table.gm.do("answer", **first_choice(view))
        feed = table.gm.feed()
        with load_client(server.port, [tokens[1:]], 0):
            for scene in scenes:
                command = scene[-1][0]
                gm, on = (server.gm, home) if command == "new-table" else (table.gm, feed)
                times[command] = median(time_scene, gm, on, scene)
        if "join" not in times:
            times |= {"join": median(time_joining, table), "claim": median(time_claiming, table)}
    return times


def run(report):
    with running_server("--seed", 1) as server:
        usual, large, vast = (time_everything(server, size) for size in SIZES)
    commands = {*HOST_COMMANDS, *TABLE_COMMANDS} | {
        f"{name}.{declared.verb}"
        for name, rule in installed_catalog().usable()
        for declared in commands_of(rule)
    }
    assert commands <= usual.keys(), f"no scene for {commands - usual.keys()}"
    for name in usual:
        measure = f"{name}: {usual[name]:.1f} ms at 12, {large[name]:.1f} at 200; at 2,000"
        report(measure, vast[name] / large[name], "x", at_most=20)
