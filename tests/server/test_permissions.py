"""Every command and route against every kind of seat. A new one fails here until it has a row."""

import pytest

from tablerules.api.commands import commands_of
from tablerules.engine.host_commands import HOST_COMMANDS
from tablerules.hosting.commands import TABLE_COMMANDS
from tablerules.loading.plugins import installed_catalog
from tablerules.server.app import create_app

# The seats below are at a table made later, so none is the GM whose token `serve` printed.
ONLY_THE_FOUNDER = set()
GM = {"gm"}
OWNER = {"gm", "owner"}
ANY_PLAYER = {"gm", "owner", "other player"}
ANY_SEAT = {*ANY_PLAYER, "watcher", "guest"}
ANYONE = {*ANY_SEAT, "no token", "wrong token"}

ADA = {"who": "Ada"}
# Who may send each command, and well-formed arguments for it. Ada is the owner's, and has the turn.
COMMANDS = {
    "add": (GM, {"name": "Rat"}),
    "add-many": (GM, {"combatants": []}),
    "answer": (ANY_PLAYER, {"prompt": "p", "choice": 1}),
    "begin": (OWNER, {}),
    "claim": ({"guest"}, ADA),
    "delete-encounter": (GM, {"name": "Den"}),
    "edit": (GM, ADA),
    "end": (GM, {}),
    "get-encounter": (GM, {"name": "Den"}),
    "invite": (GM, ADA),
    "jump": (GM, ADA),
    "load-encounter": (GM, {"name": "Den"}),
    "new-session": (GM, {}),
    "new-table": (ONLY_THE_FOUNDER, {"name": "Other", "ruleset": "plain-d20"}),
    "next": (OWNER, {}),
    "redo": (GM, {}),
    "remove": (GM, ADA),
    "resume": (GM, {"rule": "dice"}),
    "revoke": (GM, {"who": "Orc"}),
    "save-encounter": (GM, {"name": "Den"}),
    "start": (GM, {}),
    "suspend": (GM, {"rule": "dice"}),
    "undo": (GM, {}),
    "card-edges.choose": (OWNER, ADA | {"card": "KC"}),
    "card-initiative.redraw": (GM, ADA),
    "card-initiative.set": (GM, ADA | {"card": "KC"}),
    "card-initiative.swap": (GM, ADA | {"with": "Bo"}),
    "conditions.add": (GM, ADA | {"name": "Prone"}),
    "conditions.remove": (GM, ADA | {"name": "Prone"}),
    "dice.damage": (OWNER, ADA | {"weapon": "1d8"}),
    "dice.roll": (OWNER, ADA | {"dice": "d20"}),
    "drama-cards.allow": (GM, ADA),
    "drama-cards.give": (GM, ADA),
    "drama-cards.pair": (OWNER, ADA | {"cards": ["a", "b"], "effect": "advantage"}),
    "drama-cards.play": (OWNER, ADA | {"card": "a"}),
    "drama-cards.take": (GM, ADA | {"card": "a"}),
    "hit-points.damage": (OWNER, ADA | {"amount": 1}),
    "hit-points.heal": (OWNER, ADA | {"amount": 1}),
    "hit-points.rest": (GM, {}),
    "hit-points.temporary": (OWNER, ADA | {"amount": 1}),
    "hold.act": (OWNER, ADA),
    "hold.wait": (OWNER, ADA),
    "initiative-deck.shuffle": (GM, {}),
    "interrupts.give": (GM, ADA | {"number": 1}),
    "interrupts.play": (OWNER, ADA),
    "rolled-initiative.redraw": (GM, ADA),
    "rolled-initiative.set": (GM, ADA | {"total": 12}),
    "segmented-time.cast": (OWNER, ADA | {"spell": "Sleep", "time": "instant"}),
    "segmented-time.disrupt": (GM, ADA),
    "segmented-time.move": (OWNER, ADA | {"distance": 5}),
    "side-initiative.done": (OWNER, ADA),
    "side-initiative.set": (GM, ADA | {"total": 12}),
    "token-bag.shake": (GM, {}),
}

# Who may use each route. What ANYONE may fetch is the same for every table.
ROUTES = {
    "GET /api/v1/view": ANY_SEAT,
    "POST /api/v1/commands": ANY_SEAT,
    "GET /api/v1/log": ANY_SEAT,
    "GET /api/v1/log.md": ANY_SEAT,
    "GET /api/v1/openapi.json": ANY_SEAT,
    "GET /api/v1/export": GM,
    "POST /api/v1/files": GM,
    "POST /api/v1/odds": GM,
    "GET /api/v1/flat": ANY_SEAT,
    "GET /api/v1/connectors": GM,
    "GET /api/v1/reach": GM,
    "POST /api/v1/qr": GM,
    "GET /api/v1/ruleset": GM,
    "PUT /api/v1/ruleset": ONLY_THE_FOUNDER,
    "GET /": ANYONE,
    "GET /odds": ANYONE,
    "GET /shared/client.js": ANYONE,
    "GET /static/index.html": ANYONE,
    "GET /vtt/foundry/module.json": ANYONE,
}


def seat_everyone(table):
    return {
        "no token": table.client(None),
        "wrong token": table.client("0" * 40),
        "guest": table.invite(guests=True),
        "watcher": table.invite(),
        "other player": table.invite("Bo"),
        "owner": table.invite("Ada"),
        "gm": table.gm,
    }


def refusal_for(role):
    return 403 if role in ANY_SEAT else 401


def test_every_command_has_a_row():
    of_rules = {
        f"{name}.{declared.verb}"
        for name, rule in installed_catalog().usable()
        for declared in commands_of(rule)
        if rule.__module__.startswith("tablerules_plugins")
    }
    assert set(COMMANDS) == {*HOST_COMMANDS, *TABLE_COMMANDS, *of_rules}


def test_every_route_has_a_row():
    app = create_app(rooms=None)
    routes = app.url_map.bind("localhost")
    covered = {(routes.match(r.split()[1], r.split()[0])[0], r.split()[0]) for r in ROUTES}
    # The socket's hello and commands are tested below.
    assert covered == {
        (route.endpoint, method)
        for route in app.url_map.iter_rules()
        for method in route.methods - {"HEAD", "OPTIONS"}
        if not route.websocket
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_open_only_to_the_seats_in_its_row(shared_server, command):
    allowed, args = COMMANDS[command]
    rule, dot, _ = command.partition(".")
    rules = {"segmented-time": [rule, "rolled-initiative"]}.get(rule, [rule] if dot else [])
    table = shared_server.new_table(rules, ["Ada", "Bo"], ["Orc"])
    table.gm.do("start")
    for role, seat in seat_everyone(table).items():
        rev = table.gm.view["rev"]
        status = seat.send(command, **args).status_code
        if role in allowed:
            assert status not in (401, 403, 500), role
            continue
        assert status == refusal_for(role), role
        if role in ANY_SEAT:
            assert seat.feed(push=False).do(command, **args)["error"]["code"] == "forbidden"
        assert table.gm.view["rev"] == rev


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_is_open_only_to_the_seats_in_its_row(shared_server, route):
    method, path = route.split()
    for role, seat in seat_everyone(shared_server.new_table([], ["Ada", "Bo"])).items():
        status = seat.request(method, f"../..{path}").status_code
        assert status in ((200, 400, 409) if role in ROUTES[route] else (refusal_for(role),)), role


def test_another_tables_gm_reaches_nothing_of_this_one(shared_server):
    ours = shared_server.new_table([], ["Ada"])
    theirs = shared_server.new_table([], ["Eve"])
    before = ours.gm.view
    ada = before["combatants"][0]["id"]
    for command, (_, args) in COMMANDS.items():
        theirs.gm.send(command, **args | ({"who": ada} if "who" in args else {}))
    for route in ROUTES:
        assert "Ada" not in theirs.gm.request("GET", f"../..{route.split()[1]}").text
    assert ours.gm.view == before


def test_a_ruleset_can_lend_players_a_command_for_their_own_character(new_table, tmp_path):
    (tmp_path / "rules.yaml").write_text("rules: [jokers]\nplayers_may: [card-initiative.set]")
    table = new_table(tmp_path / "rules.yaml")
    ada, _ = table.add_player("Ada"), table.add_player("Bo")
    ada.do("card-initiative.set", card="KS")
    assert "only for your own" in ada.refused("card-initiative.set", who="Bo", card="2C")
    table.do("start")
    assert table.widget("card-initiative.kept", "Ada") == "KS"


def test_tokens_are_long_and_random_and_never_printed(shared_server):
    tokens = [
        seat.token for seat in seat_everyone(shared_server.new_table([], ["Ada", "Bo"])).values()
    ]
    assert len({token[:8] for token in tokens[2:] if len(token) >= 40}) == 5
    assert shared_server.stderr == ""
