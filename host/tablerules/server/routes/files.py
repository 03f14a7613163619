"""Files coming in and going out: a party to read, the log, and the whole table."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from flask import Blueprint, Response, request
from gevent.threadpool import ThreadPool

from tablerules.api.errors import CommandError, Malformed, TooLarge
from tablerules.api.seats import ONLOOKER
from tablerules.engine.entries import MOST_COMBATANTS
from tablerules.hosting.live_table import LiveTable
from tablerules.hosting.log_export import export_log
from tablerules.hosting.moving import export_table, file_name
from tablerules.loading.limits import MOST_BYTES
from tablerules.loading.party import party_from_network
from tablerules.loading.problems import LoadError, PastLimit
from tablerules.server.context import caller, gm_caller, json_response
from tablerules.store.archive import SavedTable, saved_table

T = TypeVar("T")

blueprint = Blueprint("files", __name__, url_prefix="/api/v1")

_MEDIA_TYPES = {"md": "text/markdown", "csv": "text/csv", "json": "application/json"}


@blueprint.post("/files")
def read_party_file() -> Response:
    """Say what a party file means, and change nothing."""
    catalog = gm_caller().table.host.catalog
    name, side = request.args.get("name", "")[-200:], request.args.get("side", "party")
    if not name or side not in ("party", "foes"):
        raise Malformed("Send the file to `?name=FILENAME&side=party`, or `side=foes`.")
    if (request.content_length or 0) > MOST_BYTES:
        raise TooLarge(f"A file may be at most {MOST_BYTES:,} bytes.")
    # One byte more, so that a body of no stated length is refused and not cut short.
    request.max_content_length = MOST_BYTES + 1
    content = request.get_data()
    try:
        file = _off_the_loop(lambda: party_from_network(name, content, side, catalog))
    except LoadError as error:
        raise (TooLarge if isinstance(error, PastLimit) else Malformed)(str(error)) from None
    if sum(entry["number"] for entry in file.entries) > MOST_COMBATANTS:
        raise TooLarge(f"A table holds at most {MOST_COMBATANTS} combatants.")
    return json_response(
        {"combatants": file.entries, "warnings": file.warnings, "ignored": file.ignored}
    )


@blueprint.get("/log.<any(md, csv):suffix>")
def download_log(suffix: str) -> Response:
    """The whole log, as this seat may read it or, with `?for=players`, as everyone may."""
    reader, version = caller(), request.args.get("for")
    if version not in (None, "players"):
        raise Malformed("`for` can only be `players`.")
    reader.room.rate_of(reader.seat).spend()
    seat = ONLOOKER if version else reader.seat
    return _download(reader.table, f"log.{suffix}", lambda saved: export_log(saved, seat, suffix))


@blueprint.get("/export")
def download_table() -> Response:
    """The whole table, for `tablerules import`."""
    return _download(gm_caller().table, "tablerules.json", export_table)


def _download(table: LiveTable, ending: str, make: Callable[[SavedTable], bytes]) -> Response:
    store, name = table.host.store.database.path, table.head.name
    assert store is not None

    def read() -> bytes:
        with saved_table(store, name) as saved:
            return make(saved)

    headers = {
        "Cache-Control": "no-store",
        "Content-Disposition": f'attachment; filename="{file_name(name, ending)}"',
    }
    media_type = _MEDIA_TYPES[ending.rpartition(".")[2]]
    return Response(_off_the_loop(read), headers=headers, mimetype=media_type)


def _off_the_loop(work: Callable[[], T]) -> T:
    """Do slow work in a thread, one job at a time, while the tables play on."""

    def attempt() -> T | Exception:
        # Handed back and not raised, since a thread pool prints what its tasks raise.
        try:
            return work()
        except (CommandError, LoadError) as error:
            return error

    outcome = _thread().apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@cache
def _thread() -> ThreadPool:
    return ThreadPool(1)
