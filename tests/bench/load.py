"""Setting tables, and putting load on them with the Node client in `peers/`."""

import json
import statistics
import subprocess
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from support.server import Server

PEERS = Path(__file__).with_name("peers")
PLAYERS = 6
# Without `jokers`, whose questions a blind load client could not answer.
ALL_BUT_JOKERS = [
    "card-initiative",
    "reshuffle",
    "segmented-time",
    "interrupts",
    "drama-cards",
    "max-die-crits",
]


@dataclass
class Timings:
    times: list[float]
    seconds: float

    @property
    def median(self):
        return statistics.median(self.times)

    @property
    def p99(self):
        return statistics.quantiles(self.times, n=100)[-1]

    @property
    def per_second(self):
        return len(self.times) / self.seconds


@contextmanager
def running_server(*args):
    with tempfile.TemporaryDirectory() as data, closing(Server(data, *args)) as server:
        yield server.start()


def roster(size, foes_group=None):
    sheet = {"int": 12, "wis": 14, "classes": "Fighter 3 / Rogue 2", "speed": 30, "spd": 3}
    return [
        {
            "name": f"Hero {n}" if n < PLAYERS else f"Foe {n}",
            "side": "party" if n < PLAYERS else "foes",
            "group": None if n < PLAYERS else foes_group,
            "stats": sheet | {"dex": 8 + 2 * (n % 6), "attacks": 1 + n % 2, "hp": 9000},
        }
        for n in range(size)
    ]


def set_table(server, rules, size=12, foes_group=None):
    """Start a fight on a new table. Return it, and the tokens of its GM and six players."""
    table = server.new_table(rules)
    ids = table.gm.do("add-many", combatants=roster(size, foes_group))["ids"]
    tokens = [table.gm.token, *(table.invite(who).token for who in ids[:PLAYERS])]
    table.gm.do("start")
    return table, tokens


@contextmanager
def load_client(port, tables, count, **job):
    """Yield the timings of `count` commands on each table, while its sockets stay open."""
    if not (PEERS / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--silent"], cwd=PEERS, check=True)
    defaults = {"kind": "tablerules", "commands": [{"do": "next"}], "warmUp": count // 5}
    defaults |= {"gap": 0, "pollers": 0, "run": uuid4().hex}
    job = defaults | job | {"port": port, "tables": tables, "count": count}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", PEERS / "load.cjs"], **pipes) as client:
        with client.stdin:
            json.dump(job, client.stdin)
        try:
            yield Timings(**json.loads(client.stdout.readline()))
        finally:
            client.kill()


def load(port, tables, count, **job):
    with load_client(port, tables, count, **job) as timings:
        return timings
