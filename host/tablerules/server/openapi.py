"""The OpenAPI document: the routes, and the commands that one seat may send to one table."""

from collections import defaultdict
from importlib.metadata import version
from typing import Any

from flask import Flask

from tablerules.api import fields
from tablerules.api.commands import Command, summary_of
from tablerules.api.seats import Seat
from tablerules.engine.arguments import may_send
from tablerules.engine.host_commands import HOST_COMMANDS
from tablerules.engine.json_schema import OPENAPI_VERSION, json_schema
from tablerules.engine.rulebook import Rulebook
from tablerules.hosting.commands import TABLE_COMMANDS

_AT = fields.Text("The view's `turn.at`: refuse this if the table has moved on.", default=None)


def describe_api(app: Flask, book: Rulebook, seat: Seat) -> dict[str, Any]:
    owned = TABLE_COMMANDS | book.commands
    commands = HOST_COMMANDS | {name: declared for name, (declared, _) in owned.items()}
    schemas = {
        f"command.{name}": _command_schema(name, declared, seat)
        for name, declared in commands.items()
        if may_send(seat, name, declared, book)
    }
    any_command = {"oneOf": [_ref(name) for name in schemas]} if schemas else {"type": "object"}
    if seat.is_gm:
        stats = {name: f for rule in book.rules.values() for name, f in rule.stat_fields.items()}
        schemas["stats"] = json_schema(stats)
    return {
        "openapi": OPENAPI_VERSION,
        "info": {"title": "tablerules", "version": version("tablerules")},
        "security": [{"seat": []}],
        "paths": _every_route(app) | _paths(any_command),
        "components": {
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas | _REPLIES,
        },
    }


def _command_schema(name: str, declared: Command, seat: Seat) -> dict[str, Any]:
    args = json_schema({**declared.schema.fields, "at": _AT})
    if seat.role == "player":
        args["required"] = [each for each in args.get("required", []) if each != "who"]
    return {
        "type": "object",
        "description": declared.description,
        "required": ["do", "args"] if args.get("required") else ["do"],
        "properties": {
            "do": {"const": name},
            "args": args,
            "id": {"type": "string", "maxLength": 200},
        },
    }


def _every_route(app: Flask) -> dict[str, Any]:
    """List each API route by its docstring. `_paths` describes the main ones in full."""
    paths: dict[str, Any] = defaultdict(dict)
    for route in app.url_map.iter_rules():
        if route.rule.startswith("/api/") and not route.arguments:
            summary = summary_of(app.view_functions[route.endpoint])
            for method in sorted((route.methods or set()) - {"HEAD", "OPTIONS"}):
                responses = {"200": {"description": summary}} | _REFUSALS
                paths[route.rule][method.lower()] = {"summary": summary, "responses": responses}
    return paths


def _paths(any_command: dict[str, Any]) -> dict[str, Any]:
    after = _query("after", "integer", "Only what is newer than this.")
    wait = _query("wait", "number", "Seconds to wait for something newer than `after`.")
    view = _operation("The seat's view.", "view", after, wait)
    view["responses"]["304"] = {"description": "The ETag still holds."}
    body = {"required": True, "content": {"application/json": {"schema": any_command}}}
    feed = {"101": {"description": "Send hello, with the token, as the first message."}}
    return {
        "/api/v1/view": {"get": view},
        "/api/v1/commands": {"post": _operation("Run a command.", "reply") | {"requestBody": body}},
        "/api/v1/log": {"get": _operation("A page of the log.", "log", after)},
        "/api/v1/feed": {
            "get": {"summary": "The WebSocket.", "security": [], "responses": feed | _REFUSALS}
        },
        "/api/v1/openapi.json": {"get": _operation("This document.", "openapi")},
    }


def _operation(summary: str, answer: str, *parameters: dict[str, Any]) -> dict[str, Any]:
    responses = {"200": _response(summary, answer)} | _REFUSALS
    return {"summary": summary, "parameters": list(parameters), "responses": responses}


def _response(description: str, schema: str) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": _ref(schema)}}}


def _query(name: str, kind: str, description: str) -> dict[str, Any]:
    schema = {"type": kind, "minimum": 0, "exclusiveMaximum": 2**53}
    return {"name": name, "in": "query", "description": description, "schema": schema}


def _ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(**types: str | list[str]) -> dict[str, Any]:
    properties = {name: {"type": kind} for name, kind in types.items()}
    return {"type": "object", "required": list(types), "properties": properties}


_REFUSALS = {"default": _response("Refused, and nothing changed.", "refusal")}
_REPLIES = {
    "view": _object(
        rev="integer",
        seat="object",
        round="integer",
        phase="string",
        turn=["object", "null"],
        order="array",
        combatants="array",
        widgets="object",
        prompts="array",
        log="array",
    ),
    "reply": _object(ok="boolean", rev="integer", result="object"),
    "refusal": _object(ok="boolean", error="object"),
    "log": _object(entries="array", more="boolean"),
    "openapi": _object(openapi="string", paths="object"),
}
