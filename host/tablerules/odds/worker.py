"""A play-test for a running table, in a process of its own so that the table does not slow."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from gevent import subprocess
from msgspec import Struct, json

from tablerules.api.errors import CommandError, Refused, RuleFailed
from tablerules.engine.ruleset import Ruleset
from tablerules.loading.plugins import installed_catalog
from tablerules.odds.play_test import PlayTest, count_fighters
from tablerules.odds.report import as_json

MOST_SECONDS = 120
ROUNDS = 3
MOST_FIGHTS = 2000
# A bigger table gets fewer fights, so that the work stays about the same.
_FIGHTS_TIMES_COMBATANTS = 20_000


class Job(Struct):
    tried: Ruleset
    in_play: Ruleset
    entries: list[dict[str, Any]]
    rule_files: list[str]
    seed: int


def run_apart(job: Job) -> bytes:
    """Return the reply's JSON, or raise `CommandError`. Under gevent, only the caller waits."""
    count_fighters(job.entries)
    # `-P` keeps the folder that the server was started in from being imported.
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(
            command, input=json.encode(job), capture_output=True, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Refused(
            f"The play-test was stopped after {MOST_SECONDS} seconds."
            " `tablerules odds` has no such limit."
        ) from None
    if done.returncode:
        raise RuleFailed(done.stdout.decode() or "The play-test stopped before it had finished.")
    return done.stdout


def _reply_to(job: Job) -> bytes:
    # The server imports this module too, and has no use for the charting library.
    from tablerules.odds.page import page_body

    catalog = installed_catalog([Path(name) for name in job.rule_files])
    fights = min(MOST_FIGHTS, _FIGHTS_TIMES_COMBATANTS // count_fighters(job.entries))
    report = PlayTest(catalog, job.entries, fights, ROUNDS, job.seed).run(job.tried, job.in_play)
    return json.encode({"ok": True, "report": as_json(report), "html": page_body(report)})


def _main() -> int:
    if sys.platform != "win32":
        os.nice(10)
    output = sys.stdout.buffer
    try:
        with redirect_stdout(sys.stderr):
            output.write(_reply_to(json.decode(sys.stdin.buffer.read(), type=Job)))
    except CommandError as error:
        output.write(str(error).encode())
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_main())
