"""A play-test of twelve combatants, as the command line runs it, start-up included."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from support.server import TABLERULES

MODIFIERS = {"party": [4, 3, 2, 1, 0, -1], "foes": [5, 2, 2, 1, 0, -2]}


def run(report):
    with tempfile.TemporaryDirectory() as folder:
        party = Path(folder, "party.yaml")
        sides = {
            side: [{"name": f"{side} {n}", "initiative_mod": m} for n, m in enumerate(modifiers)]
            for side, modifiers in MODIFIERS.items()
        }
        party.write_text(json.dumps(sides))
        seconds, memory = play(party, 10_000)
        _, more_memory = play(party, 50_000)
    report("10,000 one-round fights of 12 under pathfinder-cards", seconds, "s", at_most=5)
    report("peak memory of the largest process", memory, "MB")
    report("more memory for five times the fights", more_memory - memory, "MB", at_most=1)


def play(party, fights):
    """Return the seconds taken and the most megabytes that any of its processes used."""
    arguments = ["pathfinder-cards", "--party", party, "--fights", fights, "--rounds", 1]
    command = [*TABLERULES, "odds", *map(str, arguments), "--seed", "1", "--json"]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(p.memory_info().rss for p in [process, *process.children()]))
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, peak / 1e6
