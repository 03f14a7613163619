"""Playing a trial's batches, on several cores if that is quicker. The outcome is the same."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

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
            # Leaving the pool, by Ctrl-C too, ends its processes at once.
            pool = stack.enter_context(multiprocessing.Pool(min(cores.number, BATCHES), _prepare))
            # A new `Ruleset` has no loaded options, which may be of any type and unfit to send.
            plain = replace(trial, ruleset=replace(trial.ruleset))
            played = pool.imap(partial(_play_elsewhere, plain, cores.rule_files), indexes)
        else:
            played = (_play(trial, catalog, index) for index in indexes)
        batches = []
        for batch in played:
            batches.append(batch)
            progress(batch.fights)
        return batches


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
