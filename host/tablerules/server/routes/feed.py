"""The socket feed."""

from contextlib import suppress
from typing import Any

import gevent
from flask import Blueprint, Response, request
from flask_sock import Sock
from msgspec import json
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError, RemoteProtocolError

from tablerules.api.errors import CommandError, Malformed, TooFast, Unauthorized
from tablerules.hosting.requests import parse_message, parse_request, refusal
from tablerules.server.context import current_rooms, json_response
from tablerules.server.limits import HELLO_SECONDS, Rate
from tablerules.server.rooms import Client, Room
from tablerules.server.wire import Wire, frame

blueprint = Blueprint("feed", __name__)

_NO_HELLO = 'First send {"do": "hello", "token": "..."}.'


@blueprint.before_request
def _decline_compression() -> None:
    # It would be done again for every client, and a small message can inflate enormously.
    request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)


@blueprint.errorhandler(RemoteProtocolError)
def _refuse_handshake(error: RemoteProtocolError) -> Response:
    return json_response(refusal(Malformed(f"That is no WebSocket handshake: {error}.")), 400)


def feed(ws: Server) -> None:
    wire = Wire(ws)
    try:
        room, client = _greet(wire)
        try:
            room.join(client)
            _converse(room, client)
        finally:
            room.leave(client)
    except CommandError as error:
        _reply(wire, refusal(error), None)
        with suppress(ConnectionClosed, LocalProtocolError):
            ws.close(4000 + error.status, error.code)
    finally:
        wire.finish()


Sock().route("/api/v1/feed", bp=blueprint)(feed)


def _greet(wire: Wire) -> tuple[Room, Client]:
    with gevent.Timeout(HELLO_SECONDS, Unauthorized(_NO_HELLO)):
        hello = parse_message(wire.receive() or "{}", from_gm=False)
    token = hello.get("token")
    if hello.get("do") != "hello" or not isinstance(token, str):
        raise Unauthorized(_NO_HELLO)
    room = current_rooms().with_token(token)
    seat = room.table.seat_of(token)
    presence, lead = (seat.is_gm and hello.get(key) is True for key in ("presence", "lead"))
    return room, Client(wire, token, seat, hello.get("push") is not False, presence, lead)


def _converse(room: Room, client: Client) -> None:
    rate = Rate(client.seat)
    while True:
        text = client.wire.receive()
        room.table.seat_of(client.token)
        rate.spend()
        message: dict[str, Any] = {}
        try:
            message = parse_message(text or "", from_gm=client.seat.is_gm)
            if message.get("do") == "poll":
                room.show(client)
                continue
            reply = room.table.execute(client.token, parse_request(message))
        except (Unauthorized, TooFast):
            raise
        except CommandError as error:
            reply = refusal(error)
        _reply(client.wire, reply, message.get("id"))


def _reply(wire: Wire, reply: dict[str, Any], command_id: object) -> None:
    wire.sendall(frame(json.encode({"type": "reply", "id": command_id, **reply})))
