"""The report in a browser, from a file and from a running table."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psutil
import pytest
from playwright.sync_api import expect

from support.odds import foe, hero, play
from support.server import eventually
from tablerules.odds.page import whole_page

MARKUP = "</svg><img src=x onerror=alert(1)>&amp;"
GATED = """
import pathlib, time
from tablerules import Rule, hook

class Gated(Rule[None]):
    '''Turns the order round, once a file says that it may.'''

    @hook
    def shape_round(self, slots):
        while not pathlib.Path(__file__).with_name("open").exists():
            time.sleep(0.02)
        slots.reverse()
"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page, complaints = context.new_page(), []
        page.on("pageerror", complaints.append)
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        yield page
        assert complaints == []


@pytest.fixture
def table(serve, tmp_path):
    (tmp_path / "gated.py").write_text(GATED)
    (tmp_path / "rules.yaml").write_text("{name: In play, rules: []}")
    server = serve(tmp_path / "rules.yaml", "--plugin", tmp_path / "gated.py")
    server.gm.do("add", name="Ada", side="party")
    server.gm.do("add", name=MARKUP, hidden=True)
    return server


def ask(seat, **body):
    return seat.request("POST", "odds", json=body)


def test_the_file_draws_its_charts_fetches_nothing_and_keeps_names_as_text(page, tmp_path):
    party = hero("Ada", initiative_mod=4), foe(MARKUP, side=MARKUP)
    report = play("pathfinder-cards", *party, against="drama-table", rounds=2, fights=100)
    (tmp_path / "report.html").write_text(whole_page(report), encoding="utf-8")
    requests = []
    page.on("request", requests.append)
    page.goto((tmp_path / "report.html").as_uri())

    bars = page.locator("figure", has_text="Acts first").locator(".serie-0 .bar")
    ada, other = (bars.filter(has_text=name).bounding_box() for name in ("Ada", "onerror"))
    first = report.combatants[0].first.value
    assert ada["width"] / (ada["width"] + other["width"]) == pytest.approx(first, abs=0.01)
    assert ada["y"] < other["y"]
    expect(page.get_by_role("rowheader", name=MARKUP).first).to_be_visible()
    assert page.locator("img, script").count() == 0
    assert len(requests) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_trying_rules_shows_them_against_the_rules_in_play(table, page):
    address = f"{table.url}/odds#token={table.gm.token}&rules="
    page.goto(address + quote(json.dumps({"initiative-deck": {}})))
    expect(page.locator("h1")).to_have_text("These rules against In play", timeout=60_000)
    expect(page.locator(".differences")).to_contain_text("100.0% under In play")
    expect(page.get_by_role("rowheader", name=MARKUP).first).to_be_visible()
    assert page.locator("img").count() == 0

    page.goto(address + quote(json.dumps({"jokres": {}})))
    expect(page.get_by_role("alert")).to_contain_text("did you mean `jokers`?")
    page.goto(address + "%7B")
    expect(page.get_by_role("alert")).to_contain_text("This link is not whole")


def test_the_table_plays_on_while_one_play_test_runs_and_few_may_queue(table, tmp_path):
    workers = psutil.Process(table.process.pid).children
    with ThreadPoolExecutor() as pool:
        try:
            asked = [pool.submit(ask, table.gm, rules={"gated": {}}, seed=5) for _ in range(4)]
            eventually(lambda: workers() and any(each.done() for each in asked))
            table.gm.do("start")
            assert (table.gm.view["turn"]["name"], len(workers())) == ("Ada", 1)
        finally:
            (tmp_path / "open").touch()
    replies = sorted((each.result() for each in asked), key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    report = replies[0].json()["report"]
    assert [who["first"] for who in report["combatants"]] == [0, 1]
    assert [who["first"] for who in report["against"]["combatants"]] == [1, 0]


def test_only_the_gm_may_ask_and_only_for_what_can_be_played(table, tmp_path):
    assert ask(table.invite("Ada"), rules={}).status_code == 403
    assert table.http.post(f"{table.url}/api/v1/odds", json={"rules": {}}).status_code == 401
    assert ask(table.gm, rules="plain-d20").status_code == 400
    assert ask(table.gm, rules={}, seed="x").status_code == 400
    (tmp_path / "deck.yaml").write_text("[{title: Mine, text: Secret}]")
    reading = ask(table.gm, rules={"drama-cards": {"deck": str(tmp_path / "deck.yaml")}})
    assert "no shipped deck" in reading.json()["error"]["message"]

    (tmp_path / "gated.py").write_text(GATED.replace("while not", "while 1 / 0 and"))
    assert "`gated` failed" in ask(table.gm, rules=["gated"]).json()["error"]["message"]
    table.gm.do("remove", who=["Ada", MARKUP])
    assert "nobody to play-test" in ask(table.gm, rules={}).json()["error"]["message"]


def test_the_gms_own_deck_is_tried_too(serve, tmp_path):
    (tmp_path / "deck.yaml").write_text(json.dumps([{"title": t, "text": "Win."} for t in "ABC"]))
    (tmp_path / "rules.yaml").write_text("rules: {drama-cards: {deck: deck.yaml}}")
    server = serve(tmp_path / "rules.yaml")
    server.gm.do("add", name="Ada", side="party")
    report = ask(server.gm, rules={"drama-cards": {}}).json()["report"]
    assert "the deck has 3." in report["findings"][0]["text"]
