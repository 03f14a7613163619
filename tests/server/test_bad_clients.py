"""Clients that misbehave are refused or dropped, and the table plays on."""

import json
import socket
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from support.server import eventually
from tablerules.hosting.requests import MOST_BYTES, MOST_PLAYER_BYTES
from tablerules.server.listening import IDLE_SECONDS

MALFORMED = [
    b"",
    b"[]",
    b"null",
    b'{"do": 5}',
    b'{"args": {}}',
    b'{"do": "add", "args": []}',
    b'{"do": "add", "args": {"name": "\\ud800"}}',
    b'{"do": "add", "args": {"name": "A", "number": 1e999}}',
    b'{"do": "add", "args": {"name": "A", "number": 99999999999999999999999999}}',
    b'{"do": "add", "args": {"name": "A", "stats": {"hp": {"a": []}}}}',
    b'{"do": "add", "args": {"name": "A", "hidden": []}}',
    b'{"do": "add", "id": {}}',
    b'{"do": "edit", "args": {"who": "Ada", "name": null}}',
    b'{"do": "edit", "args": {"who": "Ada", "stats": null}}',
    b'{"do": "new-table", "args": {"name": "A", "ruleset": null}}',
    b"\xff\xfe",
]


@pytest.fixture
def server(shared_server):
    table = shared_server.new_table([], party=["Ada"], foes=["Orc"])
    table.gm.do("start")
    yield table
    table.gm.do("next")


def closed_with(feed, timeout=10):
    with pytest.raises(ConnectionClosed) as closed:
        feed.receive("nothing", timeout)
    return closed.value.rcvd and closed.value.rcvd.code


def test_malformed_messages_are_refused_both_ways_and_change_nothing(server):
    feed, before = server.gm.feed(), server.gm.view
    for body in MALFORMED:
        assert server.gm.request("POST", "commands", content=body).status_code == 400, body
        feed.socket.send(body)
        assert feed.receive("reply")["error"]["code"] == "malformed", body
    assert server.gm.view == before


@pytest.mark.parametrize("depth", [20, 200_000])
def test_deep_nesting_is_refused(server, depth):
    body = b'{"do": "next", "args": {"a": %b}}' % (b"[" * depth + b"]" * depth)
    assert server.gm.request("POST", "commands", content=body).status_code == 413


def test_an_oversized_message_is_refused(server):
    body = json.dumps({"do": "next", "padding": "x" * MOST_BYTES})
    assert server.gm.request("POST", "commands", content=body).status_code == 413
    assert server.gm.request("POST", "commands", content=iter([body.encode()])).status_code == 413
    feed = server.gm.feed()
    feed.socket.send(body)
    assert closed_with(feed) == 1009


def test_refused_sockets_leave_no_memory_behind(server):
    process = psutil.Process(server.process.pid)
    memory = process.memory_info().rss
    for size in [MOST_BYTES - 1, MOST_BYTES + 1] * 20:
        stranger = server.connect()
        stranger.socket.send(" " * size)
        assert closed_with(stranger) in (1009, 4413)
    assert process.memory_info().rss - memory < 10e6


def test_only_the_gm_may_send_a_large_message(server):
    body = json.dumps({"do": "invite", "padding": "x" * MOST_PLAYER_BYTES})
    player = server.invite("Ada")
    assert server.gm.request("POST", "commands", content=body).status_code == 200
    assert player.request("POST", "commands", content=body).status_code == 413
    feed, stranger = player.feed(), server.connect()
    for each in (feed, stranger):
        each.socket.send(body)
        assert each.receive("reply")["error"]["code"] == "too-large"


def test_a_socket_that_never_says_hello_is_closed(server):
    assert closed_with(server.connect()) == 4401


def test_a_flood_is_cut_off(server):
    feed = server.invite().feed()
    # A masked text frame holding `{}`, with a mask of zeros.
    feed.socket.socket.sendall(b"\x81\x82\0\0\0\0{}" * 20_000)
    assert closed_with(feed) in (4429, None)


def test_a_client_that_stops_reading_holds_nobody_up_and_ends_on_the_newest_view(server):
    server.gm.do("add", name="Rat", number=500)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    asleep = server.connect(sock=narrow, max_queue=1)
    asleep.send(do="hello", token=server.gm.token)
    gm, process = server.gm.feed(push=False), psutil.Process(server.process.pid)
    gm.do("next")
    memory = process.memory_info().rss
    revs = [gm.do("next")["rev"] for _ in range(150)]
    assert process.memory_info().rss - memory < 15e6

    seen = [asleep.receive("view")["view"]["rev"]]
    while seen[-1] != revs[-1]:
        seen.append(asleep.receive("view")["view"]["rev"])
    assert len(seen) < len(revs)


def test_sockets_that_vanish_are_released(server):
    process = psutil.Process(server.process.pid)
    before = len(process.net_connections())
    for n in range(20):
        feed = server.gm.feed()
        feed.receive("view")
        feed.socket.close() if n % 2 else feed.socket.socket.shutdown(socket.SHUT_RDWR)
    eventually(lambda: len(process.net_connections()) <= before)


def test_plain_http_to_the_socket_route_is_a_400(server):
    assert server.gm.get("feed").status_code == 400
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}
    refused = server.gm.request("GET", "feed", upgrade)
    assert (refused.status_code, refused.headers["Connection"]) == (400, "close")


def test_a_quiet_socket_outlasts_the_time_that_idle_http_is_given(server):
    feeds = [server.gm.feed(push=False) for _ in range(20)]
    time.sleep(IDLE_SECONDS + 1)
    for feed in feeds:
        feed.send(do="poll")
        assert feed.receive("view")["view"]["round"] == 1
