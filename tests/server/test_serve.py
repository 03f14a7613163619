"""`tablerules serve` as a GM meets it."""

import signal
import socket

from support.server import eventually, tablerules


def rules_of(server):
    return server.gm.view["ruleset"]["rules"]


def one_sentence(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


def test_the_first_run_opens_a_sample_that_never_mixes_with_the_gms_party(serve, tmp_path):
    sample = serve()
    assert (sample.gm.view["table"], sample.gm.view["round"]) == ("sample", 1)
    sample.kill()
    (tmp_path / "party.yaml").write_text("party: [{name: Ada}]")
    own = serve("pathfinder-cards", "--party", tmp_path / "party.yaml")
    own.kill()
    resumed = serve()
    assert resumed.gm.token == own.gm.token
    assert [who["name"] for who in resumed.gm.view["combatants"]] == ["Ada"]


def test_a_ruleset_edit_is_applied_can_be_undone_and_is_not_redone_by_a_restart(serve, tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("rules: [card-initiative]")
    server = serve(path)
    path.write_text("rules: [card-initiative, jokers]")
    eventually(lambda: "jokers" in rules_of(server))
    server.gm.do("undo")
    server.restart()
    eventually(lambda: "differ" in str(server.gm.view["notices"]))
    assert "jokers" not in rules_of(server)


def test_a_broken_edit_leaves_the_rules_alone_and_tells_only_the_gm(serve, tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("rules:\n  jokers: on\n")
    server = serve(path)
    watcher, before = server.invite(), rules_of(server)
    path.write_text("rules:\n  joker: on\n")
    (notice,) = eventually(lambda: server.gm.view["notices"])
    assert "line 2: no rule `joker`; did you mean `jokers`?" in notice["text"]
    assert rules_of(server) == before
    assert "no rule" not in watcher.get("view").text
    path.write_text("rules:\n  jokers: on\n")
    eventually(lambda: not server.gm.view["notices"])


def test_a_wrong_ruleset_gets_its_line_and_changes_nothing(tmp_path):
    (tmp_path / "rules.yaml").write_text("rules:\n  joker: on\n")
    result = tablerules("serve", "rules.yaml", "--data", "data", "--port", 0, cwd=tmp_path)
    assert result.returncode != 0
    assert "rules.yaml, line 2: no rule `joker`; did you mean `jokers`?" in result.stderr
    assert not (tmp_path / "data").exists()


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = tablerules("serve", "--data", tmp_path, "--port", port)
    assert f"Port {port} is in use" in one_sentence(result)


def test_a_second_server_on_the_same_data_gets_one_sentence(serve):
    result = tablerules("serve", "--data", serve().data, "--port", 0)
    assert "Another tablerules is using" in one_sentence(result)


def test_ctrl_c_stops_it_quietly_with_clients_connected(serve):
    server = serve()
    server.gm.feed().receive("view")
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(10), server.stderr) == (0, "")


def test_an_announced_turn_begins_by_itself_even_across_a_restart(serve, tmp_path):
    (tmp_path / "rules.yaml").write_text("rules: {interrupts: {window: 1}}")
    server = serve(tmp_path / "rules.yaml")
    for name in ("Ada", "Dov"):
        server.gm.do("add", name=name, side="party", stats={"interrupts": 1})
    feed = server.gm.feed()
    feed.do("start")
    assert (feed.view["phase"], feed.view["turn"]["window"]) == ("announced", 1)
    assert feed.receive("view")["view"]["phase"] == "acting"
    feed.do("next")
    server.restart()
    assert eventually(lambda: server.gm.view["phase"] == "acting")
