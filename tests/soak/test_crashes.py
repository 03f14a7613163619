"""Kills at random moments under load."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx


class Adder:
    """Adds and removes combatants for ever, retrying under the same id whatever got no reply."""

    def __init__(self, server):
        self.table = server.new_table("drama-table")
        self.numbers, self.acknowledged, self.unanswered = count(), [], None

    def send(self, name):
        ids = self.table.gm.do("add", id=name, name=name)["ids"]
        self.table.gm.do("remove", id=f"remove {name}", who=ids)
        self.acknowledged.append(name)
        self.unanswered = None

    def run_until_the_server_dies(self):
        try:
            while True:
                self.unanswered = self.unanswered or f"Rat {next(self.numbers)}"
                self.send(self.unanswered)
        except httpx.TransportError:
            return

    def joined(self):
        entries = self.table.gm.log
        return Counter(e["text"].removeprefix("Joined: ") for e in entries if e["kind"] == "joined")


def test_no_acknowledged_command_is_lost_and_none_is_applied_twice(serve, long):
    server, moments = serve("pathfinder-cards"), random.Random(1)
    adders = [Adder(server) for _ in range(3)]
    with ThreadPoolExecutor(len(adders)) as pool:
        for _ in range(200 if long else 5):
            running = [pool.submit(adder.run_until_the_server_dies) for adder in adders]
            time.sleep(moments.uniform(0.05, 0.3))
            server.kill()
            for each in running:
                each.result()
            server.start()
    for adder in adders:
        adder.send(adder.unanswered)
        assert len(adder.acknowledged) > 1
        assert adder.joined() == Counter(adder.acknowledged)
        assert adder.table.gm.view["combatants"] == []
