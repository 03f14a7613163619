"""The whole path, as a script that knows only the address and a token."""

import pytest

RULES = "extends: pathfinder-cards\n"
PARTY = """
party:
  - {name: Ada, initiative_mod: 3, hp: 33}
  - {name: Björn, initiative_mod: 6, hp: 41}
"""
FOES = """
foes:
  - {name: Goblin, number: 6, group: Goblins, initiative_mod: 2}
  - {name: Assassin, initiative_mod: 10, hidden: true, interrupts: 2}
"""


@pytest.fixture
def server(serve, tmp_path):
    for name, text in {"rules": RULES, "party": PARTY, "foes": FOES}.items():
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
    files = ["--party", tmp_path / "party.yaml", "--foes", tmp_path / "foes.yaml"]
    return serve(tmp_path / "rules.yaml", *files, "--seed", 3)


def test_three_rounds_are_played_over_the_socket_and_survive_a_kill(server):
    feed = server.gm.feed()
    feed.receive("view")
    turns, answered = [], 0
    while feed.view["round"] <= 3 or feed.view["prompts"]:
        if feed.view["prompts"]:
            prompt = feed.view["prompts"][0]
            reply = feed.do("answer", prompt=prompt["id"], choice=prompt["choices"][0]["value"])
            answered += 1
        else:
            turns.append(feed.view["turn"]["name"])
            reply = feed.do("next", at=feed.view["turn"]["at"])
        assert reply["ok"]
        assert reply["rev"] == feed.view["rev"]
    assert answered > 0
    assert sorted(turns) == sorted(["Ada", "Björn", "Goblins", "Assassin"] * 3)

    links = server.links
    server.restart()
    assert server.links == links
    assert server.gm.view == feed.view
