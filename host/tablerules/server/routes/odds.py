"""Trying other rules on a table's combatants, before they are put in play."""

import secrets
from dataclasses import replace
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any

from flask import Blueprint, Response, request, send_from_directory
from msgspec import structs

import tablerules.odds
from tablerules.api.combatants import Combatant
from tablerules.api.errors import Malformed, TooFast
from tablerules.engine.ruleset import Ruleset
from tablerules.hosting.requests import parse_message
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import ruleset_from_network
from tablerules.server.context import current_rooms, gm_caller, json_response

blueprint = Blueprint("odds", __name__)

_FILES = Path(tablerules.odds.__file__).with_name("static")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# One play-test for the whole server, and a short queue, so that a reload need not be refused.
_running = BoundedSemaphore(1)
_admitted = BoundedSemaphore(3)


@blueprint.get("/odds")
@blueprint.get("/odds/<any('report.css', 'try.js'):name>")
def page(name: str = "index.html") -> Response:
    """The page, which holds nothing of any table."""
    response = send_from_directory(_FILES, name)
    response.headers["Content-Security-Policy"] = _POLICY
    return response


@blueprint.post("/api/v1/odds")
def play_test() -> Response:
    """Report on the table's combatants under other rules, against the rules in play."""
    from tablerules.odds.worker import Job, run_apart

    table, rooms = gm_caller().table, current_rooms()
    body = parse_message(request.get_data(), from_gm=True)
    seed = body.get("seed", secrets.randbelow(1_000_000))
    if not isinstance(body.get("rules"), dict | list) or type(seed) is not int:
        raise Malformed('Send {"rules": {RULE: OPTIONS}} and, if you like, a whole-number "seed".')
    try:
        given = {"name": "These rules", "rules": body["rules"]}
        tried = ruleset_from_network(given, rooms.host.catalog)
    except LoadError as error:
        raise Malformed(" ".join(problem.message for problem in error.problems[:5])) from None
    entries = [_entry_for(who) for who in table.views.game.combatants.values()]
    in_play = table.views.book.ruleset
    job = Job(
        _with_files_of(in_play, tried), in_play, entries, list(map(str, rooms.rule_files)), seed
    )
    if not _admitted.acquire(blocking=False):
        raise TooFast("Other play-tests are running. Try again in a moment.")
    try:
        with _running:
            return json_response(run_apart(job))
    finally:
        _admitted.release()


def _with_files_of(in_play: Ruleset, tried: Ruleset) -> Ruleset:
    """A request cannot name the GM's own files, so where it names none, those in play are kept."""
    rows = {
        rule: tried.rows.get(rule, {})
        | {name: kept for name, kept in in_play.rows.get(rule, {}).items() if name not in given}
        for rule, given in tried.rules.items()
    }
    return replace(tried, rows=rows)


def _entry_for(who: Combatant) -> dict[str, Any]:
    entry = structs.asdict(who) | {"number": 1}
    del entry["id"]
    return entry
