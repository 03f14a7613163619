"""Playing a trial's batches, on several cores if that is quicker. The outcome is the same."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from tablerules.api.errors import RuleFailed
from tablerules.engine.catalog import Catalog
from tablerules.loading.plugins import installed_catalog
from tablerules.odds.counts import Batch
from tablerules.odds.fights import Fights, Trial, blaming_rules
from tablerules.odds.margins import BATCHES

# Fewer rounds than this are over before other processes have started.
_ROUNDS_WORTH_SHARING = 1000

_catalog_with = cache(installed_catalog)


class Cores(NamedTuple):
    number: int = 1
    rule_files: tuple[Path, ...] = ()
    """The one-file rules in the catalog, which another process must load for itself."""


ONE_CORE = Cores()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def play_batches(
    trial: Trial, catalog: Catalog, cores: Cores, progress: Callable[[int], object]
) -> Sequence[Batch]:
    indexes = range(min(BATCHES, trial.fights))
    played: Iterable[Batch]
    with ExitStack() as stack:
        if cores.number > 1 and trial.fights * trial.rounds >= _ROUNDS_WORTH_SHARING:
            pool = stack.enter_context(_pool(min(cores.number, BATCHES)))
            # A new `Ruleset` has no loaded options, which may be of any type and unfit to send.
            plain = replace(trial, ruleset=replace(trial.ruleset))
            played = pool.map(partial(_play_elsewhere, plain, cores.rule_files), indexes)
        else:
            played = (_play(trial, catalog, index) for index in indexes)
        batches = []
        for batch in played:
            batches.append(batch)
            progress(batch.fights)
        return batches


@contextmanager
def _pool(size: int) -> Iterator[ProcessPoolExecutor]:
    with ProcessPoolExecutor(size, initializer=_prepare) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise RuleFailed("One of the play-test's processes was ended from outside.") from None
        finally:
            # After Ctrl-C or a failure, the pool would wait for the batches that are under way.
            for process in multiprocessing.active_children():
                process.terminate()


def _play(trial: Trial, catalog: Catalog, index: int) -> Batch:
    with blaming_rules():
        return Fights(trial, catalog, index).play()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot close its pool, and a batch may have minutes to go."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_elsewhere(trial: Trial, rule_files: tuple[Path, ...], index: int) -> Batch:
    return _play(trial, _catalog_with(rule_files), index)
