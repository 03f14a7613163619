"""tablerules beside boardgame.io, socket.io and bare `ws`, in turn, under one load client."""

import json
import statistics
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bench.load import PEERS, load, running_server, set_table

COMMANDS, WATCHED_COMMANDS, WATCHERS, REPEATS = 1000, 100, 1000, 3
KINDS = ("boardgame.io", "socket.io", "ws")


@contextmanager
def peer(kind, views):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "views.json").write_text(json.dumps(views))
        command = ["node", PEERS / "servers.cjs", kind, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield int(next(line for line in process.stdout if line.strip().isdigit()))
            finally:
                process.kill()


def measure_ours(watchers, count):
    with running_server() as server:
        table, tokens = set_table(server, "drama-table")
        watcher = table.invite()
        # Half a round in, so that the peers are given views of the average size.
        for _ in range(6):
            table.gm.do("next")
        views = {"seats": [server.client(token).view for token in tokens], "watcher": watcher.view}
        return load(server.port, [tokens + [watcher.token] * watchers], count), views


def measure_all(watchers, count):
    runs = {kind: [] for kind in ("tablerules", *KINDS)}
    for _ in range(REPEATS):
        ours, views = measure_ours(watchers, count)
        runs["tablerules"].append(ours)
        for kind in KINDS:
            with peer(kind, views) as port:
                runs[kind].append(load(port, [[*"0123456", *[None] * watchers]], count, kind=kind))
    return runs


def run(report):
    def compare(runs, figure, measure, unit):
        middle = {
            kind: statistics.median(getattr(each, figure) for each in timings)
            for kind, timings in runs.items()
        }
        for kind, value in middle.items():
            report(f"{measure}: {kind}", value, unit)
        return {kind: middle["tablerules"] / middle[kind] for kind in KINDS}

    seated = measure_all(0, COMMANDS)
    ratios = compare(seated, "per_second", "Commands a second, 7 seats", "/s")
    report("  against boardgame.io", ratios["boardgame.io"], "x", at_least=3)
    for figure in ("median", "p99"):
        ratios = compare(seated, figure, f"Command to last of 7 seats, {figure}", "ms")
        report("  against boardgame.io", ratios["boardgame.io"], "x", at_most=1)
    watched = measure_all(WATCHERS, WATCHED_COMMANDS)
    ratios = compare(watched, "median", "Command to last of 1,000 watchers, median", "ms")
    report("  against boardgame.io", ratios["boardgame.io"], "x", at_most=0.5)
    report("  against ws", ratios["ws"], "x", at_most=2)
