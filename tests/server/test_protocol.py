"""The wire protocol, through a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def server(shared_server):
    return shared_server.new_table(rules=[], party=["Ada", "Dov"], foes=["Orc"])


def close_code(feed):
    with pytest.raises(ConnectionClosed) as closed:
        feed.receive("nothing")
    return closed.value.rcvd.code


def test_every_change_is_pushed(server):
    feed = server.invite("Ada").feed()
    assert feed.receive("view")["view"]["phase"] == "idle"
    server.gm.do("start")
    assert feed.receive("view")["view"]["turn"]["name"] == "Ada"


def test_without_push_a_view_comes_only_in_answer_to_a_poll(server):
    feed = server.gm.feed(push=False)
    assert feed.do("start")["ok"]
    assert feed.view is None
    for _ in range(2):
        feed.send(do="poll")
        assert feed.receive("view")["view"]["round"] == 1


def test_a_reply_carries_its_id_and_a_bad_message_leaves_the_socket_open(server):
    feed = server.gm.feed()
    feed.socket.send("{not json")
    assert feed.receive("reply")["error"]["code"] == "malformed"
    feed.send(do="start", id="a1", unknown_field=True)
    rev = server.gm.get("view", after=feed.view["rev"], wait=5).json()["rev"]
    assert feed.receive("reply") == {
        "type": "reply",
        "id": "a1",
        "ok": True,
        "rev": rev,
        "result": {},
    }


def test_a_long_poll_waits_for_a_change_or_for_its_time(server):
    rev = server.gm.view["rev"]
    assert server.gm.get("view", after=rev, wait=0.05).json()["rev"] == rev
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(server.gm.get, "view", after=rev, wait=20)
        server.gm.do("start")
        assert waiting.result().json()["round"] == 1


def test_an_etag_holds_until_the_view_changes(server):
    known = {"If-None-Match": server.gm.get("view").headers["ETag"]}
    assert server.gm.request("GET", "view", known).status_code == 304
    server.gm.do("start")
    assert server.gm.request("GET", "view", known).status_code == 200


def test_a_retried_command_is_applied_once_and_ids_are_each_seats_own(server):
    ada = server.invite("Ada")
    server.gm.do("start")
    first = ada.send("next", id="1").json()
    assert ada.send("next", id="1").json() == first
    assert ada.send("begin", id="1").status_code == 409
    assert server.gm.view["turn"]["name"] == "Dov"
    server.gm.do("next", id="1")
    assert server.gm.view["turn"]["name"] == "Orc"


def test_many_acting_at_once_lose_nothing_and_every_screen_agrees(server):
    feeds = [server.invite().feed() for _ in range(3)]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda n: server.gm.do("add", name=f"Rat {n}"), range(25)))
    final = server.invite().view
    assert len(final["combatants"]) == 28
    for feed in feeds:
        while feed.view != final:
            feed.receive("view")


def test_the_log_comes_in_pages(server):
    feed = server.gm.feed(push=False)
    feed.do("start")
    for _ in range(250):
        feed.do("next")
    first = server.gm.get("log").json()
    second = server.gm.get("log", after=first["entries"][-1]["n"]).json()
    assert (first["more"], second["more"]) == (True, False)
    entries = first["entries"] + second["entries"]
    assert sum(entry["kind"] == "turn-started" for entry in entries) == 251
    assert [entry["n"] for entry in entries] == sorted({entry["n"] for entry in entries})


def test_revoking_closes_sockets_and_undo_never_brings_the_token_back(server):
    ada = server.invite("Ada")
    feed = ada.feed()
    feed.receive("view")
    server.gm.do("revoke", who="Ada")
    assert close_code(feed) == 4401
    server.gm.do("undo")
    assert ada.get("view").status_code == 401
    assert server.invite("Ada").token != ada.token


def test_the_gm_can_replace_their_own_link(server):
    token = server.gm.do("revoke", gm=True)["token"]
    assert server.gm.get("view").status_code == 401
    assert server.client(token).view["seat"]["role"] == "gm"


def test_a_token_outlives_an_undone_character_without_gaining_another(server):
    server.gm.do("add", name="Eve", side="party")
    eve = server.invite("Eve")
    server.gm.do("undo")
    server.gm.do("add", name="Assassin", hidden=True)
    assert eve.view["seat"]["combatants"] == []
    assert "Assassin" not in eve.get("view").text


def test_a_character_is_claimed_once(server):
    guest = server.invite(guests=True)
    ada = server.client(guest.do("claim", who="Ada")["token"])
    assert ada.view["seat"]["role"] == "player"
    assert guest.send("claim", who="Ada").status_code == 409
    assert guest.send("claim", who="Orc").status_code == 409
    assert len(guest.view["unclaimed"]) == 1


def test_the_gm_is_told_who_is_connected(server):
    gm = server.gm.feed(presence=True)
    gm.receive("presence")
    watcher = server.invite().feed(presence=True)
    assert [seat["role"] for seat in gm.receive("presence")["seats"]] == ["gm", "watcher"]
    watcher.socket.close()
    assert [seat["role"] for seat in gm.receive("presence")["seats"]] == ["gm"]


def test_one_gm_socket_leads_at_a_time(server):
    first = server.gm.feed(lead=True)
    assert first.receive("lead")["lead"]
    second = server.gm.feed(lead=True)
    assert not second.receive("lead")["lead"]
    first.socket.close()
    assert second.receive("lead")["lead"]


def test_a_wrong_token_is_told_so_and_shown_nothing(server):
    feed = server.client("wrong").feed()
    assert feed.receive("reply")["error"]["code"] == "unauthorized"
    assert (close_code(feed), feed.view) == (4401, None)


def test_a_token_in_the_query_string_is_not_accepted(server):
    response = server.http.get(f"{server.url}/api/v1/view", params={"token": server.gm.token})
    assert response.status_code == 401


def test_any_origin_may_call(server):
    response = server.http.options(f"{server.url}/api/v1/commands")
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Authorization" in response.headers["Access-Control-Allow-Headers"]
    feed = server.connect(origin="https://vtt.example")
    feed.send(do="hello", token=server.gm.token)
    assert feed.receive("view")


def test_compression_is_declined(server):
    response = server.connect(compression="deflate").socket.response
    assert "Sec-WebSocket-Extensions" not in response.headers


def test_a_new_table_never_reads_a_path(shared_server, tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("rules: [jokers]")
    for ruleset in (str(path), {"extends": str(path)}):
        response = shared_server.gm.send("new-table", name="Other", ruleset=ruleset)
        assert response.status_code == 400
