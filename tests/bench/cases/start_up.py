"""How long the command line takes to answer, and the server to be ready."""

import statistics
import time

import psutil

from bench.load import running_server
from support.server import tablerules


def median_seconds(action):
    times = []
    for _ in range(7):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def run(report):
    for args in (["--help"], ["check", "pathfinder-cards"], ["check", "drama-table"]):
        seconds = median_seconds(lambda args=args: tablerules(*args, check=True))
        report(f"tablerules {' '.join(args)}", seconds, "s", at_most=0.3)
    for ruleset in ("pathfinder-cards", "drama-table"):
        with running_server(ruleset) as server:
            seconds = median_seconds(server.restart)
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
        report(f"serve {ruleset}: start to ready", seconds, "s", at_most=0.7)
        report(f"serve {ruleset}: memory", memory, "MB", at_most=80)
