"""What a table's seats feel while another client misbehaves."""

import socket
import threading
import time
from contextlib import contextmanager, suppress

import psutil
from websockets.exceptions import ConnectionClosed

from bench.load import load, running_server, set_table


def text_frame(payload):
    """A client's frame, with a mask of zeros."""
    if len(payload) < 126:
        return bytes([0x81, 0x80 | len(payload), 0, 0, 0, 0]) + payload
    return b"\x81\xff" + len(payload).to_bytes(8) + bytes(4) + payload


MISCHIEF = {
    "flooding polls": text_frame(b'{"do":"poll"}') * 1000,
    "flooding malformed messages": text_frame(b"{") * 1000,
    "flooding pings": b"\x89\x80\0\0\0\0" * 3000,
    "sending oversized messages": text_frame(b" " * 2_000_000),
    "sending deeply nested messages": text_frame(b'{"do":' + b"[" * 900_000),
    "sending wide messages": text_frame(b'{"do":"next","args":{"a":[%b[]]}}' % (b"[]," * 300_000)),
}


@contextmanager
def misbehaving(seat, data):
    """Send `data` over and over, never reading, and come back whenever dropped."""
    stop = threading.Event()

    def pester():
        deadline = time.monotonic() + 30
        while not stop.is_set() and time.monotonic() < deadline:
            with suppress(OSError, ConnectionClosed):
                feed = seat.server.connect(max_queue=1, ping_interval=None)
                feed.send(do="hello", token=seat.token)
                while not stop.is_set():
                    feed.socket.socket.sendall(data)
                feed.socket.socket.shutdown(socket.SHUT_RDWR)

    thread = threading.Thread(target=pester)
    thread.start()
    yield
    stop.set()
    thread.join()


def run(report):
    with running_server() as server:
        table, tokens = set_table(server, "drama-table")
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss
        for name, data in MISCHIEF.items():
            with misbehaving(table.invite(), data):
                timings = load(server.port, [tokens], 200, gap=10)
            report(f"Seats' p99 beside a client {name}", timings.p99, "ms", at_most=50)
        report("Memory gained meanwhile", (process.memory_info().rss - before) / 1e6, "MB")
