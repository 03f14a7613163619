"""How much one client may ask of the server. Each limit is far above real use."""

import time

from tablerules.api.errors import TooFast
from tablerules.api.seats import Seat

HELLO_SECONDS = 5
HEARTBEAT_SECONDS = 20
STALLED_SECONDS = 30
LONG_POLL_SECONDS = 60
MOST_CONNECTIONS = 10_000
MOST_UNSENT_BYTES = 4_000_000


class Rate:
    """A token bucket for one socket's messages, or for one seat's commands over HTTP."""

    def __init__(self, seat: Seat) -> None:
        self._per_second = 10_000 if seat.is_gm else 1000
        self._allowance = float(self._per_second)
        self._checked = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        earned = (now - self._checked) * self._per_second
        self._allowance, self._checked = min(self._per_second, self._allowance + earned), now
        if self._allowance < 1:
            raise TooFast(f"This seat may send at most {self._per_second} messages a second.")
        self._allowance -= 1
