"""The server half of the stand-in for Foundry: documents, permissions and the module's channel."""

import json
import mimetypes
import threading
import time
from contextlib import suppress
from pathlib import Path

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

PAGES = Path(__file__).parents[1] / "vtt" / "stand_in"
PLAYERS_MAY_CHANGE = {"_id", "round", "turn", "combatants"}
EMBEDDED = {"Combatant": "combatants", "CombatantGroup": "groups"}


class FoundryServer:
    def __init__(self, data_folder, system, users, actors, tls=None):
        self.data = data_folder / "Data"
        manifests = list(self.data.glob("modules/*/module.json"))
        self.manifest = json.loads(manifests[0].read_bytes()) if manifests else None
        self.world = {"system": system, "users": users, "settings": {}, "Actor": actors}
        self.world |= {"Combat": [], "Macro": [], "ChatMessage": []}
        self.seconds_per_write = 0
        self._tabs = {}
        self._lock = threading.Lock()
        self._server = serve(
            self._converse, "127.0.0.1", 0, process_request=self._file, ssl=tls, compression=None
        )
        self.port = self._server.socket.getsockname()[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def _file(self, connection, request):
        path = request.path.partition("?")[0].lstrip("/")
        if path == "socket":
            return None
        file = self.data / path if path.startswith("modules/") else PAGES / path
        if not file.is_file():
            return connection.respond(404, "")
        body = file.read_bytes()
        headers = {"Content-Type": mimetypes.guess_type(file)[0], "Content-Length": len(body)}
        return Response(200, "OK", Headers(headers, Connection="close"), body)

    def _converse(self, tab):
        user = _find(self.world["users"], tab.request.path.partition("?")[2], "id")
        with suppress(ConnectionClosed):
            tab.recv()
            with self._lock:
                self._set_active(user, True)
                self._tabs[tab] = user
                greeting = {"world": self.world, "user": user["id"], "manifest": self.manifest}
                self._tell([tab], kind="world", **greeting)
            for text in tab:
                with self._lock:
                    message = json.loads(text) | {"user": user["id"]}
                    (self._emit if message["kind"] == "emit" else self._change)(tab, message)
        with self._lock:
            self._tabs.pop(tab, None)
            self._set_active(user, user in self._tabs.values())

    def _set_active(self, user, active):
        if active != user.get("active", False):
            user["active"] = active
            self._tell(self._tabs, kind="presence", user=user["id"], active=active)

    def _tell(self, tabs, **message):
        text = json.dumps(message)
        for tab in tabs:
            with suppress(ConnectionClosed):
                tab.send(text)

    def _emit(self, sender, message):
        if not self.manifest.get("socket") or message["event"] != f"module.{self.manifest['id']}":
            return
        if "recipients" in message:
            tabs = [tab for tab, user in self._tabs.items() if user["id"] in message["recipients"]]
        else:
            tabs = [tab for tab in self._tabs if tab is not sender]
        self._tell(tabs, **message)

    def _change(self, sender, message):
        time.sleep(self.seconds_per_write)
        if not (self._tabs[sender]["isGM"] or _player_may(message)):
            self._tell([sender], id=message["id"], error="User lacks permission.")
            return
        if message["type"] == "Setting":
            self.world["settings"][message["key"]] = message["value"]
            message["kind"] = "setting"
        elif message["type"] in EMBEDDED:
            self._change_embedded(message)
        else:
            _apply(self.world[message["type"]], message["action"], message["items"])
        self._tell(self._tabs, **message)

    def _change_embedded(self, message):
        combat = _find(self.world["Combat"], message["parent"])
        before, turn = _sorted_ids(combat), combat.get("turn")
        _apply(combat[EMBEDDED[message["type"]]], message["action"], message["items"])
        if message["type"] == "Combatant" and turn is not None and turn < len(before):
            # The pointer follows the creature, whatever `turnEvents` says.
            after = _sorted_ids(combat)
            followed = after.index(before[turn]) if before[turn] in after else turn
            combat["turn"] = message["options"].setdefault("combatTurn", followed)
            if before[turn] not in after and turn < len(after):
                # Foundry means to start the next row's turn, whatever a `pre` hook has asked.
                message["options"]["turnEvents"] = True


def _player_may(message):
    if message["type"] == "Combat":
        changes_only = all(set(item) <= PLAYERS_MAY_CHANGE for item in message["items"])
        return message["action"] == "update" and changes_only
    return message["type"] in ("ChatMessage", "Macro")


def _sorted_ids(combat):
    def rank(row):
        return -(-1e9 if row.get("initiative") is None else row["initiative"]), row["_id"]

    return [row["_id"] for row in sorted(combat["combatants"], key=rank)]


def _find(items, wanted, key="_id"):
    return next(item for item in items if item[key] == wanted)


def _apply(collection, action, items):
    for item in json.loads(json.dumps(items)):
        if action == "create":
            collection.append(item)
        elif action == "delete":
            collection.remove(_find(collection, item["_id"]))
        else:
            document = _find(collection, item["_id"])
            _apply(document.get("combatants"), "update", item.pop("combatants", []))
            _merge(document, item)


def _merge(into, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            _merge(into[key], value)
        else:
            into[key] = value
