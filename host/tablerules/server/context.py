"""What every route needs: the caller's table and seat, and JSON out."""

from typing import NamedTuple

from flask import Response, current_app, request
from msgspec import json

from tablerules.api.errors import Forbidden, Unauthorized
from tablerules.api.seats import Seat
from tablerules.hosting.live_table import LiveTable
from tablerules.server.rooms import Room, Rooms


class Caller(NamedTuple):
    token: str
    seat: Seat
    room: Room

    @property
    def table(self) -> LiveTable:
        return self.room.table


def current_rooms() -> Rooms:
    rooms: Rooms = current_app.extensions["tablerules"]
    return rooms


def caller() -> Caller:
    """Return whoever the request's token names, or refuse the request."""
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.casefold() != "bearer":
        raise Unauthorized("Send a seat's token as `Authorization: Bearer TOKEN`.")
    token = token.strip()
    room = current_rooms().with_token(token)
    return Caller(token, room.table.seat_of(token), room)


def gm_caller() -> Caller:
    found = caller()
    if not found.seat.is_gm:
        raise Forbidden("Only the GM can do that.")
    return found


def json_response(body: object, status: int = 200) -> Response:
    encoded = body if isinstance(body, bytes) else json.encode(body)
    return Response(encoded, status, {"Cache-Control": "no-store"}, mimetype="application/json")
