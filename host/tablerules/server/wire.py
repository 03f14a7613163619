"""One WebSocket's bytes: one writer that never blocks the table, and a reader held in check."""

import socket
import struct
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.event import Event
from simple_websocket import Server

from tablerules.hosting.requests import MOST_BYTES
from tablerules.server.limits import MOST_UNSENT_BYTES, STALLED_SECONDS

_READABLE = 1
_WHOLE_TEXT = 0x81
_COSTLY_READ_SECONDS = 0.002
_REST_AFTER_COSTLY_READ = 20


class _Reader:
    """Takes the place of simple-websocket's thread, which reads without limit, and never starts."""

    name = ""

    def __init__(self, target: Callable[[], None]) -> None:
        self.read = target

    def start(self) -> None:
        pass


class _ReadEnough(Exception):
    """Leaves simple-websocket's reading loop."""


SOCKET_OPTIONS = {
    "max_message_size": MOST_BYTES,
    # More than a TLS record, so that nothing decrypted is left behind when the socket looks idle.
    "receive_bytes": 17 * 1024,
    "thread_class": _Reader,
    "event_class": Event,
}


def frame(message: bytes) -> bytes:
    """Frame JSON as text. A server's frames are not masked, so one serves every client.

    wsproto takes text only as `str`, and would decode, encode and copy every view.
    """
    size = len(message)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + message
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + message
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + message


class Wire:
    """Stands in for simple-websocket's socket, so that its pongs go through the one writer too."""

    def __init__(self, ws: Server) -> None:
        self._ws = ws
        self._socket: Any = ws.sock
        self._unsent: deque[bytes] = deque()
        self._newest_view: bytes | None = None
        self._drainer: gevent.Greenlet[[], None] | None = None
        self._readable = gevent.get_hub().loop.io(self._socket.fileno(), _READABLE)
        self._may_read = False
        ws.sock = self  # type: ignore[assignment]

    def receive(self) -> str | bytes | None:
        """Read only when what was read has been dealt with, which bounds the input queue."""
        ws = self._ws
        if ws.input_buffer:
            # Other clients get their turn between the messages of a burst.
            gevent.sleep(1e-6)
        while ws.connected and not ws.input_buffer:
            self._wait_until_stirred()
            self._may_read = not ws.input_buffer
            began = time.thread_time()
            with suppress(_ReadEnough):
                ws.thread.read()
            # Pings and fragments are not messages, so the limit on the rate does not see them.
            if (spent := time.thread_time() - began) > _COSTLY_READ_SECONDS:
                gevent.sleep(spent * _REST_AFTER_COSTLY_READ)
        return ws.receive()

    def interrupt(self) -> None:
        """Make `receive` return None now."""
        self._ws.input_buffer.append(None)  # type: ignore[arg-type]
        self._ws.event.set()

    def push_view(self, data: bytes) -> None:
        """Send a view, or for a slow reader keep it in place of the one that is waiting."""
        if self._drainer is None:
            self.sendall(data)
        else:
            self._newest_view = data

    def sendall(self, data: bytes) -> None:
        if self._drainer is not None:
            if self._newest_view is not None:
                self._unsent.append(self._newest_view)
                self._newest_view = None
            if sum(map(len, self._unsent)) > MOST_UNSENT_BYTES:
                self.drop()
            else:
                self._unsent.append(data)
            return
        try:
            sent = self._socket.send(data, 0, 0.0)
        except BlockingIOError:
            sent = 0
        except (OSError, ValueError):
            self.drop()
            return
        if sent < len(data):
            self._unsent.append(data[sent:])
            self._drainer = gevent.spawn(self._drain)

    def recv(self, size: int) -> bytes:
        if not self._may_read:
            raise _ReadEnough
        self._may_read = False
        data: bytes = self._socket.recv(size)
        return data

    def close(self) -> None:
        """Called by the reader as it ends. `finish` closes the socket, after the last frame."""

    def drop(self) -> None:
        """End the connection at once."""
        self._unsent.clear()
        self._ws.connected = False
        self._ws.event.set()
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def finish(self) -> None:
        """Give the last frames a moment to leave, then release the socket."""
        if self._drainer is not None:
            self._drainer.join(1)
        self.drop()
        self._readable.close()
        self._socket.close()
        # flask-sock leaves the connection in a cycle, which would keep these until a collection.
        self._ws.incoming_message = self._newest_view = None
        self._ws.input_buffer.clear()

    def _wait_until_stirred(self) -> None:
        stirred = self._ws.event
        stirred.clear()
        self._readable.start(stirred.set)
        try:
            stirred.wait()
        finally:
            self._readable.stop()

    def _drain(self) -> None:
        try:
            while self._unsent or self._newest_view is not None:
                if self._unsent:
                    data = self._unsent.popleft()
                else:
                    data, self._newest_view = self._newest_view or b"", None
                with gevent.Timeout(STALLED_SECONDS, TimeoutError):
                    self._socket.sendall(data)
        except (OSError, ValueError):
            self.drop()
        finally:
            self._drainer = None
