"""What 50 installed but unused plugins cost."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from support.plugins import SOUND_RULE, Site
from support.server import Server

PLUGINS, STARTS, COMMANDS = 50, 15, 1000


def run(report):
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        bare, full = Site(folder / "bare"), Site(folder / "full")
        for name in (f"a{number}" for number in range(PLUGINS)):
            marking = f"open({str(folder / f'{name}.imported')!r}, 'w').close()\n{SOUND_RULE}"
            files = {f"{name}.yaml": f"rules: [{name}]"}
            full.install(name, marking, files=files, rules={name: "Mine"}, rulesets={name: None})
        (folder / "party.yaml").write_text("party: [{name: Ada, dex: 14}]\nfoes: [{name: Orc}]")

        def start(site):
            with patch.dict(os.environ, site.env):
                party = ["--party", folder / "party.yaml"]
                return Server(folder / f"{site.folder.name}-data", "plain-d20", *party).start()

        def time_start(site):
            began = time.perf_counter()
            with closing(start(site)):
                return time.perf_counter() - began

        def time_command(server):
            began = time.perf_counter()
            server.gm.do("next")
            return time.perf_counter() - began

        added = _median_difference(time_start, full, bare, STARTS)
        report(f"start-up added by {PLUGINS} unused plugins", added, "ms", at_most=50)
        with closing(start(full)) as with_plugins, closing(start(bare)) as without:
            added = _median_difference(time_command, with_plugins, without, COMMANDS)
        report("time added to a command (noise is either sign)", added, "ms", at_most=0.1)
        report("of those plugins, imported", len(list(folder.glob("*.imported"))), "", at_most=0)


def _median_difference(measure, one, other, times):
    """Measure the two in turn, so that a change in the machine's load falls on both."""
    return 1000 * median(measure(one) - measure(other) for _ in range(times))
