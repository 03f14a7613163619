"""Start-up and command time on day one, and after 100,000 commands."""

from pathlib import Path

from bench.cases.start_up import median_seconds
from bench.load import load, running_server, set_table


def run(report):
    with running_server() as server:
        _, tokens = set_table(server, "drama-table")

        def measure():
            return median_seconds(server.restart), load(server.port, [tokens], 1000).median

        first = measure()
        load(server.port, [tokens[:1]], 100_000, warmUp=0)
        for name, early, late in zip(("Start-up", "Command time"), first, measure(), strict=True):
            report(
                f"{name} after 100,000 commands, against day one", late / early, "x", at_most=1.3
            )
        size = sum(path.stat().st_size for path in Path(server.data).glob("tables.*"))
        report("Size of the store", size / 1e6, "MB", at_most=100)
