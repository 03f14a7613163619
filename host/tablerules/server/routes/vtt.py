"""What virtual tabletops fetch: the flat view, and the contents of `tablerules_manifests`."""

from flask import Blueprint, Response, abort
from msgspec import json

from tablerules.hosting.requests import Request
from tablerules.server.context import caller, current_rooms, gm_caller, json_response
from tablerules.server.flat_view import flatten
from tablerules.server.routes.api import wait_for_change
from tablerules_manifests import connectors

blueprint = Blueprint("vtt", __name__)


@blueprint.get("/api/v1/flat")
def flat_view() -> Response:
    """The seat's view, with no booleans or nulls."""
    asking = caller()
    wait_for_change(asking)
    return json_response(flatten(json.decode(asking.table.view(asking.seat))))


@blueprint.get("/api/v1/connectors")
def list_connectors() -> Response:
    """Each way to connect a tabletop, with this table's address and tokens filled in."""
    gm = gm_caller()
    watcher_token = gm.table.execute(gm.token, Request("invite"))["result"]["token"]
    listed = connectors.connectors(gm.table.host.url, gm.token, watcher_token)
    return json_response({"connectors": listed})


@blueprint.get(f"/{connectors.DOWNLOADS}/<path:path>")
def download(path: str) -> Response:
    """A file that says nothing about any table, and so needs no token."""
    body, media_type = connectors.download(path, current_rooms().host.url) or abort(404)
    return Response(body, headers={"Cache-Control": "no-cache"}, mimetype=media_type)
