"""Applying edits to the ruleset file while the table runs."""

from contextlib import suppress
from itertools import count
from pathlib import Path

import gevent

from tablerules.api.errors import CommandError
from tablerules.engine.log import GM_ONLY, Entry
from tablerules.hosting.change import Change
from tablerules.hosting.live_table import LiveTable
from tablerules.hosting.sources import RulesetSource, load_ruleset_into
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import load_ruleset
from tablerules.store.database import StorageError

CHECK_SECONDS = 0.3
_BROKEN, _DIFFERS = "ruleset-broken", "ruleset-differs"


class RulesetWatch:
    """Polls, since that alone survives every way in which editors replace a file."""

    def __init__(self, table: LiveTable, source: RulesetSource) -> None:
        self.table = table
        self.reference = source.reference
        self._key = source.key
        self._files = [Path(source.reference)]
        self._read_at: list[tuple[int, int] | None] | None = None
        self._complaint: str | None = None

    def watch_forever(self) -> None:
        seen = self._stamps()
        for look in count():
            gevent.sleep(CHECK_SECONDS)
            stamps, earlier = self._stamps(), seen
            seen = stamps
            # The mend for a broken ruleset may be in a file that it does not name yet.
            retry = self._complaint is not None and look % 4 == 0
            # Waiting for two equal looks passes over a file that is only half written.
            if stamps == earlier and (stamps != self._read_at or retry):
                try:
                    self.load(self.reference)
                except (LoadError, CommandError) as error:
                    self._complain(f"The ruleset was not applied. {error}")
            self._note_difference()

    def load(self, reference: str) -> None:
        """Apply a ruleset now and watch it from here on, or raise and change nothing."""
        self._read_at = self._stamps()
        loaded = load_ruleset(reference, self.table.host.catalog)
        self.table.apply(lambda: load_ruleset_into(self.table, loaded.reference, loaded.ruleset))
        self.reference, self._key = loaded.reference, loaded.ruleset.key
        if loaded.files != self._files:
            self._files, self._read_at = loaded.files, None
        self._complaint = None
        self.table.set_notice(_BROKEN, None)

    def _complain(self, text: str) -> None:
        if text != self._complaint:
            self._complaint = text
            self.table.set_notice(_BROKEN, text)
            entry = Entry("ruleset-error", text, reader=GM_ONLY)
            with suppress(StorageError):
                self.table.apply(lambda: Change(entries=[entry]))

    def _note_difference(self) -> None:
        differs = self._key != self.table.views.game.ruleset
        text = f"The rules in play differ from {self.reference}. Redo, or edit it, to apply it."
        self.table.set_notice(_DIFFERS, text if differs else None)

    def _stamps(self) -> list[tuple[int, int] | None]:
        return [_stamp(path) for path in self._files]


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
