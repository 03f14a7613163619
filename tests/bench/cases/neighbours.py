"""What one table's seats feel while another table does something slow, and how slow that is."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.cases.files import bestiary
from bench.load import load, running_server, set_table
from support.server import tablerules


def run(report):
    with running_server() as server, ThreadPoolExecutor(1) as beside:
        _, tokens = set_table(server, "drama-table")
        other, other_tokens = set_table(server, "drama-table", 200)
        load(server.port, [other_tokens[:1]], 1000)
        sheet = dict(bestiary(2000))["xlsx"]
        chores = {
            "Reading a workbook of 2,000 rows": ("POST", "files?name=a.xlsx", {"content": sheet}),
            "Exporting 200 combatants and 1,000 steps": ("GET", "export", {}),
            "A play-test of 200 combatants": ("POST", "odds", {"json": {"rules": ["jokers"]}}),
        }
        for name, (method, path, options) in chores.items():
            seats, times = beside.submit(load, server.port, [tokens], 400, gap=10), []
            while not seats.done():
                began = time.perf_counter()
                other.gm.request(method, path, **options).raise_for_status()
                times.append(time.perf_counter() - began)
            report(name, statistics.median(times), "s")
            report("  another table's median meanwhile", seats.result().median, "ms")
            report("  and its p99", seats.result().p99, "ms", at_most=50)

        with tempfile.TemporaryDirectory() as folder:
            export = Path(folder, "table.json")
            export.write_bytes(other.gm.get("export").content)
            began = time.perf_counter()
            tablerules("import", export, "--data", Path(folder, "data"), check=True)
            report("Importing that table, on the command line", time.perf_counter() - began, "s")
