"""Next, from the command to the last of seven seats, on the socket and over HTTP."""

import json
import statistics
import time
from contextlib import closing
from http.client import HTTPConnection

from bench.load import ALL_BUT_JOKERS, load, running_server, set_table

RULES = {
    "cards, reshuffled": (["card-initiative", "reshuffle"], 2),
    "drama-table": ("drama-table", None),
    "segmented-d20": ("segmented-d20", None),
    "the headline rules but jokers": (ALL_BUT_JOKERS, 3),
}


def over_http(port, tokens, count):
    """Time a command followed by each seat fetching its view."""
    times = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:

        def call(token, method, path, body=None):
            headers = {"Authorization": f"Bearer {token}"}
            connection.request(method, f"/api/v1/{path}", body, headers)
            response = connection.getresponse()
            assert response.status == 200, response.read()
            response.read()

        for _ in range(count):
            began = time.perf_counter()
            call(tokens[0], "POST", "commands", json.dumps({"do": "next"}).encode())
            replied = time.perf_counter()
            for token in tokens:
                call(token, "GET", "view")
            times.append((replied - began, time.perf_counter() - began))
    return [1000 * statistics.median(column) for column in zip(*times, strict=True)]


def run(report):
    with running_server() as server:
        for name, (rules, target) in RULES.items():
            for size in (12, 200):
                _, tokens = set_table(server, rules, size)
                measure = f"{name}, {size} combatants"
                timings = load(server.port, [tokens], 400)
                at_most = target if size == 12 else None
                report(f"{measure}: socket, last seat", timings.median, "ms", at_most=at_most)
                reply, fetched = over_http(server.port, tokens, 100)
                report(f"{measure}: HTTP reply", reply, "ms")
                report(f"{measure}: HTTP, and 7 views", fetched, "ms")
