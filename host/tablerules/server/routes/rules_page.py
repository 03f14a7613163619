"""Reading and changing the ruleset file, for the rules page."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, Response, request

from tablerules.api.commands import summary_of
from tablerules.api.errors import Forbidden, Malformed, Refused, did_you_mean
from tablerules.api.fields import Rows
from tablerules.engine.catalog import PluginError, RuleClass
from tablerules.engine.declarations import hooks_implemented
from tablerules.hosting.opening import COPIES_FOLDER
from tablerules.loading.problems import LoadError
from tablerules.loading.ruleset_writer import RuleChange, copy_ruleset, write_changes
from tablerules.loading.shipped import shipped_rulesets
from tablerules.server.context import Caller, current_rooms, gm_caller, json_response
from tablerules.server.ruleset_watch import RulesetWatch

MOST_BYTES = 64_000

blueprint = Blueprint("rules_page", __name__, url_prefix="/api/v1")


class _Edit(msgspec.Struct, forbid_unknown_fields=True):
    rules: dict[str, RuleChange] = {}
    shipped: str | None = None


@blueprint.get("/ruleset")
def read() -> Response:
    """Every installed rule with its options' schema, and how it is set at this table."""
    gm = gm_caller()
    given, watch = gm.table.views.book.ruleset.rules, _watch_of(gm)
    reference = watch and watch.reference
    return json_response(
        {
            "editable": watch is not None,
            "file": None if reference in shipped_rulesets() else reference,
            "shipped": list(shipped_rulesets()),
            "rules": [
                _describe(name, rule) | {"on": name in given, "options": given.get(name, {})}
                for name, rule in gm.table.host.catalog.usable()
            ],
        }
    )


@blueprint.put("/ruleset")
def change() -> Response:
    """Write changes into the ruleset's file and apply them, or switch to a shipped ruleset."""
    watch = _watch_of(gm_caller())
    if watch is None:
        raise Forbidden("Only the table that `serve` opened has a ruleset file to change.")
    request.max_content_length = MOST_BYTES
    try:
        edit = msgspec.json.decode(request.get_data(), type=_Edit)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"Send `rules` or `shipped` as JSON: {error}.") from None
    try:
        if edit.shipped is not None:
            _switch(watch, edit.shipped)
        if edit.rules:
            _write(watch, edit.rules)
    except LoadError as error:
        raise Refused("\n".join(problem.message for problem in error.problems)) from None
    except PluginError as error:
        raise Refused(str(error)) from None
    except (OSError, UnicodeError, RecursionError) as error:
        raise Refused(f"The ruleset's file cannot be changed: {error}.") from None
    return read()


def _watch_of(gm: Caller) -> RulesetWatch | None:
    watch = current_rooms().watch
    return watch if watch and watch.table is gm.table else None


def _switch(watch: RulesetWatch, name: str) -> None:
    if name not in shipped_rulesets():
        raise Refused(f"No shipped ruleset `{name}`{did_you_mean(name, shipped_rulesets())}")
    watch.load(name)


def _write(watch: RulesetWatch, changes: dict[str, RuleChange]) -> None:
    host, path = watch.table.host, Path(watch.reference)
    with ExitStack() as unless_it_works:
        if shipped := shipped_rulesets().get(watch.reference):
            assert host.store.database.path is not None
            path = copy_ruleset(shipped, host.store.database.path.with_name(COPIES_FOLDER))
            unless_it_works.callback(path.unlink)
        write_changes(path, changes, host.catalog)
        watch.load(str(path))
        unless_it_works.pop_all()


def _describe(name: str, rule: RuleClass) -> dict[str, Any]:
    # apispec is slow to import, and most tables start and run without it.
    from tablerules.engine.json_schema import json_schema

    schema = json_schema(rule.option_fields)
    for option, field in rule.option_fields.items():
        if isinstance(field, Rows):
            about = schema["properties"][option]["description"]
            schema["properties"][option] = {
                "type": "string",
                "format": "rows",
                "description": f"{about} A file can be named only in the ruleset file itself.",
            }
    return {
        "name": name,
        "summary": summary_of(rule),
        "makes_order": "plan_round" in hooks_implemented(rule),
        "needs": rule.needs,
        "provides": rule.provides,
        "schema": schema,
    }
