"""After a long campaign the log is whole, undo reaches far back, and the store is small."""

from tablerules.store.store import UNDO_STEPS


def test_a_long_campaign(serve, long):
    commands = 100_000 if long else UNDO_STEPS + 50
    server = serve("plain-d20")
    table = server.new_table("drama-table", party="ABCDEF", foes="UVWXYZ")
    feed = table.gm.feed(push=False)
    feed.do("start")
    for number in range(commands):
        if number == commands - UNDO_STEPS:
            oldest = table.gm.view
        feed.send(do="next", id=f"a-command-id-as-long-as-a-real-one-{number}")
        assert feed.receive("reply")["ok"]
    server.restart()

    entries = table.gm.log
    assert sum(entry["kind"] == "turn-started" for entry in entries) in (commands, commands + 1)
    feed = table.gm.feed(push=False)
    assert all(feed.do("undo")["ok"] for _ in range(UNDO_STEPS))
    assert table.gm.view["order"] == oldest["order"]
    assert not feed.do("undo")["ok"]
    assert sum(path.stat().st_size for path in server.data.glob("tables.*")) < 100e6
