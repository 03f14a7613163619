"""A Foundry world in Chromium: the installed module, the stand-in, and a table at the companion."""

from contextlib import ExitStack, closing
from itertools import count

from playwright.sync_api import expect

from support.foundry_server import FoundryServer
from support.server import Client, eventually

API = 'game.modules.get("tablerules").api'
USERS = [
    {"id": "gm", "name": "Gamemaster", "isGM": True},
    {"id": "ada", "name": "Ada's player", "isGM": False, "character": "Ada"},
    {"id": "bo", "name": "Bo's player", "isGM": False, "character": "Bo"},
]
_table_numbers = count()


def actor(name, *, owner=None, system=None, items=(), initiative=0, dex=0):
    """By default, with the paths of a live dnd5e actor."""
    system = system or {
        "abilities": {"dex": {"mod": dex}, "int": {"mod": 0}, "wis": {"mod": 0}},
        "attributes": {"init": {"total": initiative}, "movement": {"walk": 30}},
        "details": {"level": 3 if owner else 0},
    }
    return {
        "_id": name,
        "name": name,
        "type": "character" if owner else "npc",
        "linked": bool(owner),
        "owners": [owner] if owner else [],
        "system": system,
        "items": list(items),
    }


def cast():
    rogue = {"type": "class", "name": "Schurke", "system": {"identifier": "rogue", "levels": 3}}
    return [
        actor("Ada", owner="ada", initiative=3, dex=2, items=[rogue]),
        actor("Bo", owner="bo", dex=1),
        *map(actor, ["Orc", "Goblin", "Wolf"]),
    ]


def new_table(server, rules):
    """Return the GM of a fresh table, so that many tests can share one server."""
    name = f"table-{next(_table_numbers)}"
    made = server.gm.do("new-table", name=name, ruleset={"name": name, "rules": rules})
    return Client(server, made["gm_token"])


def connector(table, title):
    listed = table.get("connectors").json()["connectors"]
    return next(each["text"] for each in listed if title in each["title"])


def row(name, **data):
    """A combatant, whose actor is named by the first word."""
    return {"name": name, "actorId": name.split()[0], "hidden": False, "defeated": False} | data


def turn_starts(world):
    """Whose turns the companion has started, by its own log."""
    entries = world.table.get("log").json()["entries"]
    return [
        name
        for entry in entries
        if entry["kind"] == "turn-started"
        for name in entry["text"].removesuffix("'s turn").split(", ")
    ]


def paired(names):
    """The events of these turns: each ends before the next starts."""
    return [f"{verb} {name}" for name in names for verb in ("start", "end")][:-1]


class World:
    def __init__(self, browser, data_folder, table, *, system="dnd5e", actors=None, tls=None):
        self.table = table
        self.link = f"{table.server.url}/#{table.token}"
        self.errors = []
        self.browser = browser
        self._open = ExitStack()
        users = [dict(user) for user in USERS]
        self.server = FoundryServer(data_folder, system, users, actors or cast(), tls)
        self._open.enter_context(closing(self.server))
        self.origin = f"http://localhost:{self.server.port}"
        self._contexts = {}

    def close(self):
        self._open.close()

    def join(self, user):
        """Open a tab. Each user has a browser of their own."""
        if user not in self._contexts:
            context = self.browser.new_context(ignore_https_errors=True, reduced_motion="reduce")
            context.set_default_timeout(20_000)
            self._contexts[user] = self._open.enter_context(closing(context))
        page = self._contexts[user].new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.goto(f"{self.origin}/index.html?user={user}")
        tab = Tab(page)
        tab.until("window.game?.ready")
        return tab

    def player(self, user):
        tab = self.join(user)
        tab.until(f"{API}.view")
        return tab

    def connected_gm(self):
        tab = self.join("gm")
        tab.paste(self.link)
        tab.until(f"{API}.view")
        return tab

    def named(self, name):
        """Wait for a combatant to be at the companion, and return them."""
        return eventually(
            lambda: next((c for c in self.table.view["combatants"] if c["name"] == name), None)
        )


class Tab:
    def __init__(self, page):
        self.page = page
        self.run = page.evaluate

    def until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=10)

    def paste(self, link):
        self.page.get_by_role("button", name="Connect to tablerules").click()
        self.page.get_by_label("The GM's link").fill(link)
        self.page.get_by_role("button", name="Check and connect").click()

    def encounter(self, *rows, groups=(), scene=None):
        rows = [row(each) if isinstance(each, str) else each for each in rows]
        combatants = [{"_id": each["name"].replace(" ", "")} | each for each in rows]
        data = {"combatants": combatants, "groups": list(groups), "scene": scene}
        self.run("async (data) => void await Combat.create(data)", data)

    def press(self, button):
        """Call what one of the tracker's buttons calls, and wait for all that follows from it."""
        self.run(f"game.combat.{button}()")
        self.settle()

    def settle(self):
        """Wait until the bridge has nothing left to do."""
        self.run(_SETTLE)

    def change_row(self, name, **changes):
        self.run("([id, data]) => game.combat.combatants.get(id).update(data)", [name, changes])
        self.settle()

    def macro(self, name, **scope):
        script = "([name, scope]) => game.macros.find((m) => m.name === name).execute(scope)"
        self.run(script, [name, scope])

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=20_000)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    @property
    def position(self):
        return tuple(self.run("[game.combat.round, game.combat.combatant?.name ?? null]"))

    @property
    def rows(self):
        return self.texts(".token-name")

    @property
    def placed(self):
        return self.run("game.combat.turns.filter((r) => r.initiative !== null).map((r) => r.name)")

    @property
    def events(self):
        return self.run("turnLog")

    @property
    def starts(self):
        return [event[6:] for event in self.events if event.startswith("start ")]


# An unknown move is refused only in its turn, after every job that came before it.
_SETTLE = """async () => {
  const { table } = await import("/modules/tablerules/foundry/table.js");
  const traffic = () => `${server.writes.length} ${table.view?.rev}`;
  for (let calm = 0; calm < 2; ) {
    const before = traffic();
    await table.press("none");
    calm = traffic() === before ? calm + 1 : 0;
  }
}"""
