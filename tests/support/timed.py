"""Reading and playing an order with counts."""

SEGMENTED = ["rolled-initiative", "segmented-time", "hold"]


def roll_call(table, *, start=True, **totals):
    """Enter each named combatant's initiative, and start the fight."""
    for name, total in totals.items():
        table.do("rolled-initiative.set", who=name, total=total)
    if start:
        table.do("start")


def timeline(seat):
    """Return this round's slots as `A 20`, with the kind unless it is a plain turn or attack."""
    return [
        f"{slot['name']} {slot['count']}"
        + ("" if slot["kind"] in ("turn", "attack") else f" {slot['kind']}")
        for slot in seat.view["order"]
    ]


def counts(seat, name, kind=None):
    """Return the counts of someone's slots in this round, or of those of one kind."""
    order = seat.view["order"]
    return [s["count"] for s in order if s["name"] == name and kind in (None, s["kind"])]


def advance_to(table, name, count=None):
    """Press Next until the slot is that of `name`, on `count` if it is given."""
    for _ in range(100):
        turn = table.view["turn"]
        if turn["name"] == name and count in (None, turn["count"]):
            return
        table.do("next")
    raise AssertionError(f"the turn never came to {name}")


def move(seat, who, distance):
    seat.do("segmented-time.move", who=who, distance=distance)


def cast(seat, who, time="instant"):
    seat.do("segmented-time.cast", who=who, spell="Sleep", time=time)
