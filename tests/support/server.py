"""A real `tablerules serve` in its own process, and clients that are not the server's library."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from copy import copy
from uuid import uuid4

import httpx
from websockets.sync.client import connect

TABLERULES = [sys.executable, "-m", "tablerules"]


def tablerules(*args, **options):
    """Run the command line to its end."""
    command = [*TABLERULES, *map(str, args)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def eventually(check, seconds=10):
    """Return the first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    def __init__(self, data, *args, port=0):
        self.data, self.args, self.port = data, args, port
        self._open = ExitStack()
        self._errors = self._open.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        self.http = self._open.enter_context(httpx.Client(trust_env=False, timeout=30))
        self.process = None

    def start(self):
        """Start, or start again on the same port and data."""
        arguments = ["serve", *self.args, "--data", self.data, "--port", self.port, "--json"]
        self.process = subprocess.Popen(
            [*TABLERULES, *map(str, arguments)], stdout=subprocess.PIPE, stderr=self._errors
        )
        with self.process.stdout as output:
            line = output.readline()
        assert line, self.stderr
        self.links = json.loads(line)
        self.url = self.links["url"]
        self.port = int(self.url.rpartition(":")[2])
        self.gm = Client(self, self.links["gm_token"])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def close(self):
        if self.process:
            self.kill()
        self._open.close()

    @property
    def stderr(self):
        self._errors.seek(0)
        return self._errors.read()

    def client(self, token):
        return Client(self, token)

    def new_table(self, rules, party=(), foes=()):
        """Return this server as the GM of a new table sees it. `rules` is a name or a list."""
        ruleset = rules if isinstance(rules, str) else {"rules": rules}
        table = copy(self)
        made = self.gm.do("new-table", name=uuid4().hex, ruleset=ruleset)
        table.gm = Client(self, made["gm_token"])
        for side, names in (("party", party), ("foes", foes)):
            for name in names:
                table.gm.do("add", name=name, side=side)
        return table

    def invite(self, who=None, **args):
        return Client(self, self.gm.do("invite", who=who, **args)["token"])

    def connect(self, **options):
        """Open a socket that has not said hello."""
        address = f"{self.url.replace('http', 'ws', 1)}/api/v1/feed"
        options = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1} | options
        return Feed(self._open.enter_context(connect(address, **options)))


class Client:
    """One seat over HTTP."""

    def __init__(self, server, token):
        self.server, self.token = server, token

    def request(self, method, path, headers=None, **options):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (
            headers or {}
        )
        address = f"{self.server.url}/api/v1/{path}"
        return self.server.http.request(method, address, headers=headers, **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def send(self, command, /, id=None, **args):
        """Send a command and return the response, whatever it is."""
        return self.request("POST", "commands", json={"do": command, "args": args, "id": id})

    def do(self, command, /, **args):
        reply = self.send(command, **args).json()
        assert reply["ok"], reply
        return reply["result"]

    @property
    def view(self):
        return self.get("view").raise_for_status().json()

    @property
    def log(self):
        """Every entry, page by page."""
        page, entries = {"more": True}, []
        while page["more"]:
            page = self.get("log", after=entries[-1]["n"] if entries else 0).json()
            entries += page["entries"]
        return entries

    def feed(self, **hello):
        feed = self.server.connect()
        feed.send(do="hello", token=self.token, **hello)
        return feed


class Feed:
    """One socket."""

    def __init__(self, socket):
        self.socket = socket
        self.view = None

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self, kind, timeout=10):
        """Return the next message of a type, keeping any view that comes before it."""
        while True:
            message = json.loads(self.socket.recv(timeout))
            self.view = message.get("view", self.view)
            if message["type"] == kind:
                return message

    def do(self, command, /, **args):
        self.send(do=command, args=args)
        return self.receive("reply")
