"""Applying the GM's files to a table: only what has changed in them since they were last loaded."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from tablerules.engine import flow, roster
from tablerules.engine.host_commands import HostCommands
from tablerules.engine.ruleset import Ruleset
from tablerules.hosting.change import Change
from tablerules.hosting.live_table import LiveTable
from tablerules.loading.party import PartyFile

_RULESET_SOURCE = ("source", "ruleset")
PARTY_SOURCES = ("source", "party")


class RulesetSource(Struct):
    """The ruleset as it was last loaded. Undo leaves this alone, so a restart redoes nothing."""

    reference: str
    """A shipped name or an absolute path."""
    key: str


class _Loaded(Struct):
    """One entry of a party file as it was last loaded, and whom it made."""

    entry: dict[str, Any]
    ids: list[str]


PartyRecord = dict[str, _Loaded]


def ruleset_source(table: LiveTable) -> RulesetSource | None:
    body = table.host.store.document(table.head.id, *_RULESET_SOURCE)
    return None if body is None else json.decode(body, type=RulesetSource)


def load_ruleset_into(table: LiveTable, reference: str, ruleset: Ruleset) -> Change:
    """Switch to a ruleset, unless it is just what was loaded last time."""

    def switch(host: HostCommands) -> None:
        host.table.game.ruleset = ruleset.key
        host.table.log(f"The rules are now: {ruleset.name}", kind="rules-changed")

    last, source = ruleset_source(table), RulesetSource(reference, ruleset.key)
    if last == source:
        return Change()
    change, documents = Change(), table.keep_ruleset(ruleset)
    if ruleset.key not in (last and last.key, table.views.game.ruleset):
        change = table.play("a change of rules", switch)
    change.documents |= documents | {_RULESET_SOURCE: json.encode(source)}
    return change


def load_party_files_into(table: LiveTable, files: Sequence[PartyFile]) -> Change:
    """Apply what is new in the files. If that brings foes to an idle table, deal the fight."""
    body = table.host.store.document(table.head.id, *PARTY_SOURCES) or b"{}"
    records = json.decode(body, type=dict[str, PartyRecord])
    given = {str(file.path.resolve()): _by_key(file.entries) for file in files}
    for path, entries in given.items():
        if path not in records:
            records[path] = _record_of_moved_file(path, entries, records, given)

    def apply(host: HostCommands) -> None:
        before = set(host.table.game.combatants)
        for path, entries in given.items():
            records[path] = _apply_file(host, records[path], entries)
        newcomers = [who for who in host.table.combatants if who.id not in before]
        sides = {who.side for who in host.table.combatants if not who.defeated}
        if len(sides) > 1 and any(not who.pc for who in newcomers) and not host.turns.in_fight:
            flow.start_fight(host.table).unconfirmed = True

    changed = any(_entries_in(records[path]) != entries for path, entries in given.items())
    change = table.play("loading files", apply) if changed else Change()
    if json.encode(records) != body:
        change.documents[PARTY_SOURCES] = json.encode(records)
    return change


def _by_key(entries: Sequence[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    keyed: dict[str, dict[str, Any]] = {}
    seen: dict[str, int] = {}
    for entry in entries:
        name = entry["name"].casefold()
        seen[name] = seen.get(name, 0) + 1
        keyed[f"{name}#{seen[name]}"] = json.decode(json.encode(entry))
    return keyed


def _entries_in(record: PartyRecord) -> dict[str, dict[str, Any]]:
    return {key: loaded.entry for key, loaded in record.items()}


def _record_of_moved_file(
    path: str, entries: Mapping[str, Any], records: dict[str, PartyRecord], given: Mapping[str, Any]
) -> PartyRecord:
    """Recognise a file that was moved, renamed or copied, so that nobody in it is doubled."""
    for old in records.keys() - given.keys():
        moved = Path(old).name == Path(path).name and not Path(old).exists()
        if moved or _entries_in(records[old]) == entries:
            return records.pop(old)
    return {}


def _apply_file(
    host: HostCommands, last: PartyRecord, entries: dict[str, dict[str, Any]]
) -> PartyRecord:
    table = host.table
    dropped = [each for key in last if key not in entries for each in last[key].ids]
    record = {}
    for key, entry in entries.items():
        if key in last:
            ids = last[key].ids
            _apply_edit(host, ids, last[key].entry, entry)
            if (more := entry["number"] - len(ids)) > 0:
                numbered = entry | {"number": more}
                (batch,) = roster.add(table, [numbered], host.new_id, always_number=True)
                ids = [*ids, *(who.id for who in batch)]
            dropped += ids[entry["number"] :]
            record[key] = _Loaded(entry, ids[: entry["number"]])
    roster.remove(table, [who for each in dropped if (who := table.get(each))])
    new = {key: entry for key, entry in entries.items() if key not in last}
    for (key, entry), batch in zip(new.items(), host.bring_in(list(new.values())), strict=True):
        record[key] = _Loaded(entry, [who.id for who in batch])
    return record


def _apply_edit(
    host: HostCommands, ids: list[str], old: Mapping[str, Any], new: Mapping[str, Any]
) -> None:
    changes = _differences(old, new) | {"stats": _differences(old["stats"], new["stats"])}
    changes.pop("number", None)
    if len(ids) > 1:
        changes.pop("name", None)
    if roster.is_pc(old) != roster.is_pc(new) or "pc" in changes:
        changes["pc"] = roster.is_pc(new)
    for each in ids:
        if who := host.table.get(each):
            host.table.update(who, **changes)


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}
