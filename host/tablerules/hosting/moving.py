"""A whole table as one file, to move it to another machine.

A file that comes in may be anyone's, so it is checked and tried in memory before it is stored.
"""

import re
import zlib
from contextlib import closing
from pathlib import PureWindowsPath
from typing import Any

from marshmallow import Schema
from msgspec import DecodeError, Raw, Struct, json, structs

from tablerules.api.errors import Malformed, Refused, TooLarge
from tablerules.api.seats import GM, ONLOOKER
from tablerules.api.state import GameState
from tablerules.engine.catalog import Catalog
from tablerules.engine.entries import entry_fields
from tablerules.engine.log import Entry
from tablerules.engine.ruleset import Ruleset
from tablerules.hosting.commands.encounters import ENCOUNTER
from tablerules.hosting.commands.seating import new_token
from tablerules.hosting.host import Host
from tablerules.hosting.live_table import RULESET
from tablerules.hosting.sources import PARTY_SOURCES, PartyRecord
from tablerules.store.archive import (
    Archive,
    ArchivedDocument,
    ArchivedSeat,
    ArchivedStep,
    SavedTable,
    add_table,
)
from tablerules.store.database import Database
from tablerules.store.store import Store

FORMAT = "tablerules-table"
FORMAT_VERSION = 1
MOST_FILE_BYTES = 500_000_000
MOST_STEP_BYTES = 20_000_000
_TOKEN = re.compile(r"[0-9a-f]{40}")


class _Envelope(Struct):
    format: str
    version: int
    table: Raw


def file_name(table: str, ending: str) -> str:
    """Return a name for a table's file that is safe in a folder and in a header."""
    return f"{'-'.join(re.findall('[A-Za-z0-9]+', table)) or 'table'}.{ending}"


def export_table(saved: SavedTable) -> bytes:
    table = Raw(json.encode(_portable(saved.archive())))
    return json.encode(_Envelope(FORMAT, FORMAT_VERSION, table))


def read_export(content: bytes, catalog: Catalog) -> tuple[Archive, list[str]]:
    """Return a file's table and why any of its rules cannot run here, or refuse the file."""
    try:
        envelope = json.decode(content, type=_Envelope)
    except (DecodeError, UnicodeError, RecursionError):
        envelope = None
    if envelope is None or envelope.format != FORMAT:
        raise Malformed("That is not a whole file from `tablerules export`.")
    if envelope.version > FORMAT_VERSION:
        raise Refused("That file is from a newer tablerules; upgrade to import it.")
    try:
        archive = _portable(json.decode(envelope.table, type=Archive))
        _check(archive)
        return archive, _try_out(archive, catalog)
    except TooLarge:
        raise
    except Exception as error:
        # Whatever a damaged game makes the engine raise must happen here, and not in play.
        raise Malformed(f"That file is damaged: {error!r:.300}. Export the table again.") from None


def import_table(store: Store, archive: Archive) -> None:
    """Add a table. Its players keep their tokens, unless a table here already has them."""
    if store.head(archive.name) is not None:
        raise Refused(f"There is already a table `{archive.name}`; name this one with --table.")
    kept = [seat for seat in archive.seats if store.table_with_token(seat.token) is None]
    add_table(store, structs.replace(archive, seats=[ArchivedSeat(new_token(), "gm", None), *kept]))


def game_in(step: ArchivedStep) -> GameState:
    unpacker = zlib.decompressobj()
    snapshot = unpacker.decompress(step.snapshot, MOST_STEP_BYTES)
    if unpacker.unconsumed_tail:
        raise TooLarge(f"A saved step unpacks past the limit of {MOST_STEP_BYTES:,} bytes.")
    if not unpacker.eof:
        raise zlib.error("a saved step is cut short")
    return json.decode(snapshot, type=GameState)


def _portable(archive: Archive) -> Archive:
    """Leave out what belongs to one machine: the GM's token, and every path."""
    documents = [each for each in archive.documents if each.kind != PARTY_SOURCES[0]]
    for each in archive.documents:
        if (each.kind, each.name) == PARTY_SOURCES:
            # A file of the same name is then taken for the same file, moved, and doubles nobody.
            records = json.decode(each.body, type=dict[str, PartyRecord]).items()
            moved = {
                f"imported/{n}/{PureWindowsPath(path).name[:250]}": record
                for n, (path, record) in enumerate(records)
            }
            documents.append(ArchivedDocument(*PARTY_SOURCES, Raw(json.encode(moved))))
    seats = [seat for seat in archive.seats if seat.role != "gm"]
    # The reply to an invitation or a new table has a link in it.
    receipts = [each for each in archive.receipts if b'token"' not in bytes(each.result)]
    return structs.replace(archive, documents=documents, seats=seats, receipts=receipts)


def _check(archive: Archive) -> None:
    entry, rulesets = Schema.from_dict(entry_fields())(), set()
    for document in archive.documents:
        if document.kind == RULESET:
            json.decode(document.body, type=Ruleset)
            rulesets.add(document.name)
        elif document.kind == ENCOUNTER:
            entry.load(json.decode(document.body, type=list[Any]), many=True)
        elif (document.kind, document.name) == PARTY_SOURCES:
            for record in json.decode(document.body, type=dict[str, PartyRecord]).values():
                for loaded in record.values():
                    if entry.load(loaded.entry).keys() != loaded.entry.keys():
                        raise ValueError("its record of a party file is incomplete")
    if any(game_in(step).ruleset not in rulesets for step in archive.steps):
        raise ValueError("a saved step has no ruleset")
    for batch in archive.log:
        json.decode(batch.entries, type=list[Entry])
    revs = [batch.rev for batch in archive.log] + [each.rev for each in archive.receipts]
    if max(revs, default=0) > archive.rev:
        raise ValueError("its log runs ahead of its game")
    if not all(_TOKEN.fullmatch(seat.token) for seat in archive.seats):
        raise ValueError("a seat's token is not one that tablerules makes")


def _try_out(archive: Archive, catalog: Catalog) -> list[str]:
    with closing(Database(None)) as database:
        store = Store(database)
        import_table(store, archive)
        table = Host(store, catalog).table(archive.name)
        assert table is not None
        for seat in (GM, ONLOOKER):
            table.view(seat)
        return list(table.views.book.left_out.values())
