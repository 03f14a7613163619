import re

import pytest
from playwright.sync_api import expect

from support.pages import PARTY, PHONE, button, choose, tab
from support.server import Client


@pytest.fixture
def server(serve):
    return serve("plain-d20", *PARTY, "--seed", 1)


def test_without_lan_the_gm_is_told_how_to_let_phones_in(server, screens):
    gm = screens.open(server.gm)
    tab(gm, "Players")
    expect(gm.get_by_role("region", name="Let phones in")).to_contain_text("--lan")
    expect(gm.get_by_role("img", name="QR code")).to_have_count(0)


def test_a_player_claims_a_character_and_the_gm_revokes_it(serve, screens):
    # A public address lets phones in as --lan does, while the server stays on loopback.
    server = serve("plain-d20", *PARTY, "--public-url", "https://table.example")
    gm = screens.open(server.gm)
    tab(gm, "Players")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()
    guests = Client(server, gm.get_by_role("textbox", name="Link").input_value().split("#")[1])

    phone = screens.open(guests, PHONE)
    button(phone, "Wren").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Wren")
    expect(gm.get_by_role("listitem").filter(has_text="Wren")).to_contain_text("Connected")
    expect(button(screens.open(guests, PHONE), "Wren taken")).to_be_disabled()

    def scan_again():
        phone.goto("about:blank")
        phone.goto(f"{server.url}/#{guests.token}")

    scan_again()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Wren")
    button(gm, "Revoke Wren").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("no longer")
    scan_again()
    expect(button(phone, "Wren")).to_be_enabled()


def test_a_phone_shows_that_it_is_offline_and_comes_back_by_itself(server, screens):
    server.gm.do("start")
    first, second = (slot["name"] for slot in server.gm.view["order"][:2])
    phone = screens.open(server.invite(first), PHONE)
    server.kill()
    expect(phone.get_by_text("Offline")).to_be_visible()
    server.start()
    expect(phone.get_by_text("Offline")).to_be_hidden()
    button(phone, "End my turn").click()
    expect(phone.locator(".now")).to_have_text(second)
    screens.errors[:] = [error for error in screens.errors if "WebSocket" not in error]


def test_a_command_whose_reply_was_lost_runs_once(server, screens):
    sockets = []

    def first_goes_deaf(socket):
        table = socket.connect_to_server()
        sockets.append(socket)
        if len(sockets) == 1:
            table.on_message(lambda text: "Rat" in text or '"reply"' in text or socket.send(text))

    gm = screens.blank()
    gm.route_web_socket(re.compile("/feed$"), first_goes_deaf)
    screens.open(server.gm, page=gm)
    gm.get_by_role("textbox", name="Add combatants").fill("rat")
    button(gm, "Add").click()
    expect(button(gm, "Rat")).to_be_visible()
    button(gm, "Start fight").click()
    expect(button(gm, "Next")).to_be_visible()
    assert len(sockets) == 2
    assert len(server.gm.view["combatants"]) == 5


def test_a_phone_buzzes_once_when_next_and_once_on_its_turn(server, screens):
    server.gm.do("start")
    phone = screens.open(server.invite(server.gm.view["order"][2]["name"]), PHONE)
    phone.evaluate("() => { window.buzzes = []; navigator.vibrate = (b) => buzzes.push(b); }")
    button(phone, "Turn sound on").click()
    expect(button(phone, "Sound is on")).to_be_visible()
    for _ in range(2):
        server.gm.do("next")
        server.gm.do("hit-points.damage", who="Oskar", amount=1)
    expect(phone.get_by_text("33/35").first).to_be_attached()
    assert phone.evaluate("buzzes") == [[80], [150, 80, 150]]


def test_any_touch_turns_the_sound_on_and_the_button_says_so(server, screens):
    phone = screens.open(server.invite("Wren"), PHONE)
    phone.locator(".now").click()
    button(phone, "Sound is on").click()
    button(phone, "Turn sound on").click()
    expect(button(phone, "Sound is on")).to_be_visible()


def test_the_log_follows_the_order_without_a_gap(server, screens):
    phone = screens.open(server.invite("Wren"), PHONE)
    actions = phone.get_by_text("All actions").bounding_box()
    assert phone.get_by_role("region", name="Lately").bounding_box()["y"] - actions["y"] < 60


def test_a_question_is_brought_into_sight(serve, screens):
    server = serve("popcorn", *PARTY)
    server.gm.do("add", name="Goblin", number=20)
    server.gm.do("start")
    choose(server.gm, "Wren")
    phone = screens.open(server.invite("Wren"), PHONE)
    phone.get_by_role("region", name="Lately").scroll_into_view_if_needed()
    button(phone, "End my turn").click()
    expect(phone.get_by_text("Who goes next?")).to_be_in_viewport()


def test_the_display_has_no_controls_and_can_be_transparent(server, screens):
    server.gm.do("start")
    display = screens.open(server.invite(), query="?transparent")
    expect(display.locator(".now")).to_have_text(server.gm.view["turn"]["name"])
    expect(display.get_by_role("button")).to_have_count(0)
    expect(display.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
