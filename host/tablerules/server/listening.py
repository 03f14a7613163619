"""The listening socket and gevent's server on it."""

import errno
import ipaddress
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import gevent
from flask import Flask
from gevent import socket, ssl
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

from tablerules.server.limits import MOST_CONNECTIONS

IDLE_SECONDS = 30


class CannotListen(Exception):
    """The server cannot start. The message says what to do."""


class _Handler(WSGIHandler):
    def handle(self) -> None:
        assert self.socket is not None
        # Without this, a view that follows a reply waits 40 ms for an acknowledgement.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(IDLE_SECONDS)
        with suppress(OSError):
            super().handle()

    def run_application(self) -> None:
        # Whatever is left on a WebSocket is not another request.
        self.close_connection |= "HTTP_UPGRADE" in (self.environ or {})
        super().run_application()

    def log_error(self, msg: str, *args: object) -> None:
        """Say nothing: a client's malformed request is no news to the GM."""


class _Server(WSGIServer):
    handler_class = _Handler

    def wrap_socket_and_handle(self, client_socket: Any, address: Any) -> None:
        client_socket.settimeout(IDLE_SECONDS)
        # A client that distrusts the certificate, or speaks plain HTTP, breaks off.
        with suppress(OSError):
            super().wrap_socket_and_handle(client_socket, address)


def listen(port: int, *, lan: bool) -> socket.socket:
    """Take the port before anything else is done, so that a clash changes nothing."""
    try:
        blocking = socket.create_server(("" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use; choose another with --port.") from None
        raise CannotListen(f"Cannot listen on port {port}: {error.strerror}.") from None
    return socket.socket(fileno=blocking.detach())


def tls_context(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise CannotListen(
            f"{certificate} is not a PEM certificate with its key: {error}"
        ) from None
    return context


def lan_address() -> str:
    """Return the address by which a phone on the same network most likely reaches this machine."""
    import ifaddr

    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [a for a in map(ipaddress.ip_address, found) if not (a.is_loopback or a.is_link_local)]
    # Home routers hand out 192.168.x.x; 172.x is more often a container's bridge.
    usable.sort(key=lambda a: (not str(a).startswith("192.168."), str(a).startswith("172.")))
    return str(usable[0]) if usable else "127.0.0.1"


def start(app: Flask, listener: socket.socket, tls: ssl.SSLContext | None) -> WSGIServer:
    secure: dict[str, Any] = {"ssl_context": tls} if tls else {}
    server = _Server(listener, app, spawn=Pool(_connection_limit()), log=None, **secure)
    server.start()
    return server


def wait_for_stop() -> None:
    stopped = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stopped.set)
    stopped.wait()


def _connection_limit() -> int:
    """Raise the limit on open files, and return how many sockets, at two each, fit under it."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_CONNECTIONS + 100
    # macOS reports no hard limit, and then refuses more than 10,240.
    ceiling = 10_240 if hard == resource.RLIM_INFINITY else hard
    files = max(soft, min(wanted, ceiling))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(MOST_CONNECTIONS, (files - 100) // 2)
