"""The benchmarks: `python tests/bench [CASE ...]`. Each module in `cases/` has a `run(report)`."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

import click

sys.path[0] = str(Path(__file__).parents[1])
CASES = sorted(path.stem for path in Path(__file__).with_name("cases").glob("[a-z]*.py"))


def report(measure, value, unit, *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"{'meets' if value <= at_most else 'MISSES'} at most {at_most:g}"
    if at_least is not None:
        verdict = f"{'meets' if value >= at_least else 'MISSES'} at least {at_least:g}"
    digits = 0 if value >= 100 else 2
    print(f"  {measure:<68} {value:>9,.{digits}f} {unit:<5} {verdict}".rstrip(), flush=True)


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice(CASES))
def main(cases):
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for case in cases or CASES:
        print(case, flush=True)
        import_module(f"bench.cases.{case}").run(report)


if __name__ == "__main__":
    main()
