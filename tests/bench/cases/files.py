"""Reading party files: a bestiary and an export, ten times those, and files past the limits."""

import json
import time
import tracemalloc
from contextlib import suppress

from support.files import read, stat_block, workbook
from tablerules.loading.problems import PastLimit

HEADER = ["Name", "Init", "Dex", "Int", "Wis", "Class", "Speed", "HP"]


def bestiary(rows):
    table = [
        [f"Beast {n}", f"+{n % 9}", 8 + n % 12, 10, 12, f"Fighter {1 + n % 20}", "30 ft.", 5 + n]
        for n in range(rows)
    ]
    keyed = [dict(zip(HEADER, row, strict=True)) for row in table]
    yield "csv", "\n".join(",".join(map(str, row)) for row in [HEADER, *table])
    yield "json", json.dumps(keyed)
    yield "yaml", "".join(f"- {json.dumps(row)}\n".replace('"', "") for row in keyed)
    yield "xlsx", workbook(Bestiary=[HEADER, *table])


def export(megabytes):
    actions = [{"Name": "Bite", "Content": "It bites whoever is nearest. " * 12}] * 5
    blocks = (stat_block(f"Beast {n}", Actions=actions) for n in range(450 * megabytes))
    return json.dumps(
        {f"ImprovedInitiative.Creatures.{n}": json.dumps(each) for n, each in enumerate(blocks)}
    )


def seconds_to_read(content, suffix):
    started = time.perf_counter()
    read(content, f"file.{suffix}", "foes")
    return time.perf_counter() - started


def run(report):
    for suffix, content in bestiary(1):
        seconds_to_read(content, suffix)
    cases = [
        (f"2,000 rows of {suffix}", suffix, small, large)
        for (suffix, small), (_, large) in zip(bestiary(2000), bestiary(20_000), strict=True)
    ]
    cases.append(("a 1 MB Improved Initiative export", "json", export(1), export(10)))
    for what, suffix, small, large in cases:
        seconds = min(seconds_to_read(small, suffix) for _ in range(3))
        longer = min(seconds_to_read(large, suffix) for _ in range(2))
        report(f"Read {what}", seconds, "s", at_most=1)
        report("  ten times as much takes", longer / seconds, "x", at_most=15)

    aliases = "".join(f"- &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    for what, suffix, content in [
        ("YAML aliases that multiply", "yaml", f"- &a0 x\n{aliases}"),
        ("a workbook that inflates", "xlsx", workbook(S=[[f"{n:<30000}"] for n in range(700)])),
        ("a million rows", "csv", "name\n" + "Rat\n" * 999_990),
    ]:
        tracemalloc.start()
        started = time.perf_counter()
        with suppress(PastLimit):
            seconds_to_read(content, suffix)
            raise AssertionError(f"{what} was not refused")
        seconds, (_, peak) = time.perf_counter() - started, tracemalloc.get_traced_memory()
        tracemalloc.stop()
        report(f"Refuse {what}", seconds, "s", at_most=1)
        report("  memory allocated", peak / 1e6, "MB", at_most=200)
