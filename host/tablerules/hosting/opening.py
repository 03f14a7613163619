"""Choosing, making or resuming the table that `serve` runs."""

from collections.abc import Sequence
from pathlib import Path

from tablerules.hosting.change import Change
from tablerules.hosting.host import Host
from tablerules.hosting.live_table import LiveTable
from tablerules.hosting.sources import load_party_files_into, load_ruleset_into, ruleset_source
from tablerules.loading.party import PartyFile, load_party
from tablerules.loading.rulesets import LoadedRuleset, load_ruleset
from tablerules.loading.shipped import shipped_samples

DEFAULT_TABLE, SAMPLE_TABLE = "default", "sample"
COPIES_FOLDER = "rulesets"
FIRST_RULESET = "pathfinder-cards"
LAST_TABLE = "last-table"


def open_home_table(
    host: Host,
    name: str | None,
    loaded: LoadedRuleset | None,
    files: Sequence[PartyFile],
    seed: str | None,
) -> LiveTable:
    """Open a table and apply what has changed in the files since it last saw them."""
    last = host.store.setting(LAST_TABLE)
    if name is None and loaded is None and not files:
        name = last or SAMPLE_TABLE
    elif name is None:
        # The GM's own party must not be mixed with the sample one.
        name = last if last not in (None, SAMPLE_TABLE) and loaded is None else None
    name = name or DEFAULT_TABLE
    table = host.table(name)
    if table is None:
        if name == SAMPLE_TABLE and not files:
            samples = shipped_samples()
            files = [load_party(samples[side], side, host.catalog) for side in ("party", "foes")]
        table = _create(
            host, name, loaded or load_ruleset(FIRST_RULESET, host.catalog), files, seed
        )
    else:
        _update(table, loaded, files)
    host.home = table
    host.store.set_setting(LAST_TABLE, name)
    return table


def _create(
    host: Host, name: str, loaded: LoadedRuleset, files: Sequence[PartyFile], seed: str | None
) -> LiveTable:
    def set_up(table: LiveTable) -> Change:
        change = load_party_files_into(table, files)
        change.documents |= load_ruleset_into(table, loaded.reference, loaded.ruleset).documents
        return change

    return host.create(name, loaded.ruleset, seed, set_up)


def _update(table: LiveTable, loaded: LoadedRuleset | None, files: Sequence[PartyFile]) -> None:
    if loaded is not None and not _plays_an_edited_copy(table, loaded.reference):
        table.apply(lambda: load_ruleset_into(table, loaded.reference, loaded.ruleset))
    table.apply(lambda: load_party_files_into(table, files))


def _plays_an_edited_copy(table: LiveTable, shipped_name: str) -> bool:
    """Whether the rules page has copied this shipped ruleset, to keep the GM's edits in."""
    source, store = ruleset_source(table), table.host.store.database.path
    if source is None or store is None:
        return False
    path = Path(source.reference)
    is_copy = path.parent == store.with_name(COPIES_FOLDER).resolve() and path.is_file()
    return is_copy and path.name.partition(".")[0] == shipped_name
