"""Reloads, second tabs, outages, TLS, proxies, and saying why a link does not work."""

import shutil
import socket
import ssl
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.browser import CHROMIUM, QUIET
from support.foundry import API, World
from support.needs import need
from support.server import eventually

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:PORT;
    location /no-sockets/ { proxy_pass COMPANION/; }
    location /tablerules/ {
      proxy_pass COMPANION/;
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
    }
  }
}
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    pem = tmp_path_factory.mktemp("tls") / "both.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    openssl = need(shutil.which("openssl"), "OpenSSL")
    subprocess.run([openssl, *request.split(), "-keyout", pem, "-out", pem], check=True)
    return pem


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def in_a_fight(here):
    gm = here.connected_gm()
    gm.encounter("Ada", "Bo", "Orc", "Wolf")
    gm.press("startCombat")
    return gm


def fault_of(tab, link):
    script = """async (link) =>
      (await import("/modules/tablerules/foundry/diagnosis.js")).diagnose(link)"""
    return tab.run(script, link)


def test_a_reload_repeats_no_turn_and_no_chat(world):
    here = world(["card-initiative"])
    gm = in_a_fight(here)
    gm.press("nextTurn")
    position, rev, chat = gm.position, here.table.view["rev"], len(here.server.world["ChatMessage"])

    gm.page.reload()
    gm.until(f"window.game?.ready && {API}.view")
    gm.settle()
    assert (gm.position, gm.events, gm.run("server.writes")) == (position, [], [])
    assert (here.table.view["rev"], len(here.server.world["ChatMessage"])) == (rev, chat)
    gm.press("nextTurn")
    assert gm.events == [f"end {gm.rows[1]}", f"start {gm.rows[2]}"]


def test_of_two_gm_tabs_one_writes_and_the_other_takes_over(world):
    here = world()
    first = in_a_fight(here)
    second, bo = here.player("gm"), here.player("bo")
    second.press("nextTurn")
    assert (second.position, second.run("server.writes")) == ((1, "Bo"), [])

    first.page.close()
    second.until("import('/modules/tablerules/foundry/table.js').then((m) => window.T = m.table)")
    second.until("window.T?.bridge.leads && T.online")
    second.settle()
    bo.until(f"{API}.view")
    bo.press("nextTurn")
    assert (second.starts, here.table.view["turn"]["name"]) == (["Bo", "Orc"], "Orc")


def test_the_tracker_works_alone_while_the_companion_is_down(world, serve, tmp_path):
    (tmp_path / "rules.yaml").write_text("rules: [card-initiative]")
    server = serve(tmp_path / "rules.yaml")
    gm = in_a_fight(world(table=server.gm))
    order = gm.rows

    server.kill()
    gm.until(f"!{API}.view")
    gm.run("game.combat.nextTurn()")
    gm.run("game.combat.nextTurn()")
    assert gm.position == (1, order[2])
    expect(gm.page.locator(".token-initiative").first).to_be_visible()

    server.start()
    gm.until(f"{API}.view")
    assert server.gm.view["turn"]["name"] == order[2]
    gm.press("nextTurn")
    assert gm.starts == order
    assert len(gm.texts("#notifications .warn")) == 1


def test_the_check_says_what_is_wrong_with_a_link(world, companion):
    here = world()
    gm = here.join("gm")
    gm.paste(f"{companion.url}/#0123")
    gm.sees(".tr-fault", "does not know this token")
    assert gm.run("localStorage.length") == 0

    assert "Paste the whole link" in fault_of(gm, companion.url)
    assert "watcher's link" in fault_of(gm, here.table.do("invite")["url"])
    assert "not as tablerules" in fault_of(gm, f"{companion.url}/elsewhere/#{here.table.token}")
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        link = f"http://127.0.0.1:{unanswering.getsockname()[1]}/#0123"
        assert "Start the companion" in fault_of(gm, link)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_check_explains_a_hosted_foundry(browser, companion, foundry_data, certificate, scheme):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    here = World(None, foundry_data, companion.gm, tls=tls if scheme == "https" else None)
    here.origin = f"{scheme}://foundry.test:{here.server.port}"
    as_if_public = [
        "--host-resolver-rules=MAP *.test 127.0.0.1",
        f"--ip-address-space-overrides=127.0.0.1:{here.server.port}=public",
        "--no-proxy-server",
    ]
    here.browser = browser.browser_type.launch(executable_path=CHROMIUM, args=QUIET + as_if_public)
    with closing(here.browser), closing(here):
        gm = here.join("gm")
        if scheme == "http":
            assert "plain-http page" in fault_of(gm, here.link)
            return
        assert "on https" in fault_of(gm, here.link.replace("127.0.0.1", "companion.test"))
        assert "local network access" in fault_of(gm, here.link)
        gm.page.context.grant_permissions(["local-network-access"])
        assert fault_of(gm, here.link) is None


def test_the_module_connects_over_tls(world, serve, certificate):
    server = serve("plain-d20", "--cert", certificate)
    assert server.url.startswith("https://")
    gm = in_a_fight(world(table=server.gm))
    gm.press("nextTurn")
    assert gm.starts == gm.rows[:2]


def test_everything_works_behind_a_proxy_with_a_path_prefix(world, serve, tmp_path):
    nginx = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    port = free_port()
    public = f"http://127.0.0.1:{port}/tablerules"
    server = serve("plain-d20", "--public-url", public)
    config = tmp_path / "nginx.conf"
    config.write_text(NGINX.replace("PORT", str(port)).replace("COMPANION", server.url))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", config]) as proxy:
        try:
            eventually((tmp_path / "nginx.pid").exists)
            install, connect, *_ = server.gm.get("connectors").json()["connectors"]
            download = server.http.get(install["text"]).json()["download"]
            assert download.startswith(public)
            assert server.http.get(download).content.startswith(b"PK")

            here = world(table=server.gm)
            here.link = connect["text"]
            assert here.link.startswith(public)
            gm = in_a_fight(here)
            here.player("ada").sees(".tablerules-strip", f"Round 1: {gm.rows[0]}")
            assert "WebSocket" in fault_of(gm, here.link.replace("tablerules", "no-sockets"))
        finally:
            proxy.terminate()
