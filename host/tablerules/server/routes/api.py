"""Views, commands and the log over HTTP."""

import math
import time
from hashlib import blake2b

from flask import Blueprint, Response, current_app, request

from tablerules.api.errors import Malformed
from tablerules.hosting.requests import parse_message, parse_request
from tablerules.server.context import Caller, caller, json_response
from tablerules.server.limits import LONG_POLL_SECONDS

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


@blueprint.get("/view")
def view() -> Response:
    """The seat's view."""
    asking = caller()
    wait_for_change(asking)
    body = asking.table.view(asking.seat)
    tag = blake2b(body, digest_size=12).hexdigest()
    response = Response(status=304) if tag in request.if_none_match else json_response(body)
    response.set_etag(tag)
    return response


@blueprint.post("/commands")
def commands() -> Response:
    """Run one command."""
    sender = caller()
    sender.room.rate_of(sender.seat).spend()
    command = parse_request(parse_message(request.get_data(), from_gm=sender.seat.is_gm))
    return json_response(sender.table.execute(sender.token, command))


@blueprint.get("/log")
def log() -> Response:
    """A page of the log, as this seat may see it."""
    reader = caller()
    return json_response(reader.table.log_page(reader.seat, int(_number("after", 0))))


@blueprint.get("/openapi.json")
def openapi() -> Response:
    """This document."""
    # apispec is slow to import, and most tables start and run without it.
    from tablerules.server.openapi import describe_api

    reader = caller()
    return json_response(describe_api(current_app, reader.table.views.book, reader.seat))


def wait_for_change(asking: Caller) -> None:
    """Honour `?after=REV&wait=SECONDS`."""
    after = _number("after", -1)
    deadline = time.monotonic() + min(_number("wait", 0), LONG_POLL_SECONDS)
    while asking.table.head.rev <= after and (left := deadline - time.monotonic()) > 0:
        asking.room.changed.wait(left)
        asking.table.seat_of(asking.token)


def _number(name: str, default: float) -> float:
    if name not in request.args:
        return default
    number = request.args.get(name, math.nan, type=float)
    if not -1 <= number < 2**53:
        raise Malformed(f"`{name}` must be a number, and not a negative one.")
    return number
