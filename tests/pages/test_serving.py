from support.server import Client


def test_the_page_is_served_under_a_strict_policy_and_links_are_the_gms(serve):
    server = serve()
    policy = server.http.get(server.url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "javascript" in server.http.get(f"{server.url}/shared/client.js").headers["Content-Type"]
    assert server.http.get(f"{server.url}/static/..%2fapp.py").status_code == 404

    assert server.gm.request("POST", "qr", content="x" * 1001).status_code == 400
    assert server.invite().request("POST", "qr", content="x").status_code == 403
    assert Client(server, "wrong").get("reach").status_code == 401
