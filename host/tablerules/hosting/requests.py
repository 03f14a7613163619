"""A command as it arrives, and the reply as it leaves."""

from hashlib import blake2b
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Struct, ValidationError, convert, json

from tablerules.api.errors import CommandError, Malformed, TooLarge
from tablerules.loading.documents import nested_deeper

MOST_BYTES = 1_000_000
MOST_PLAYER_BYTES = 16_000
"""For anyone but a GM, since decoding a megabyte holds every table up."""
MOST_DEPTH = 16


class Request(Struct):
    do: Annotated[str, Meta(max_length=100)]
    args: dict[str, Any] | None = None
    id: Annotated[str, Meta(max_length=200)] | int | None = None

    def digest(self) -> bytes:
        body = json.encode([self.do, self.args or {}], order="sorted")
        return blake2b(body, digest_size=8).digest()


def parse_message(text: bytes | str, *, from_gm: bool) -> dict[str, Any]:
    """Decode one JSON object from a client."""
    most = MOST_BYTES if from_gm else MOST_PLAYER_BYTES
    if len(text) > most:
        raise TooLarge(f"A message from this seat may be at most {most:,} bytes.")
    try:
        message = json.decode(text, type=dict[str, Any])
    except (DecodeError, UnicodeError) as error:
        raise Malformed(f"That is not a JSON object: {error}.") from None
    except RecursionError:
        raise _too_deep() from None
    if nested_deeper(message, MOST_DEPTH):
        raise _too_deep()
    return message


def parse_request(message: dict[str, Any]) -> Request:
    try:
        return convert(message, Request)
    except ValidationError as error:
        raise Malformed(f'A command is {{"do", "args", "id"}}: {error}.') from None


def refusal(error: CommandError) -> dict[str, Any]:
    return {"ok": False, "error": {"code": error.code, "message": str(error)}}


def _too_deep() -> TooLarge:
    return TooLarge(f"A message may be nested at most {MOST_DEPTH} deep.")
