"""Setting the scene for the turn orders' tests."""


def seat(table, **mods):
    """Add foes by name, with these initiative modifiers."""
    for name, mod in mods.items():
        table.add(name, initiative_mod=mod)


def deal(table, cards):
    """Start a fight in which these cards are dealt, hand by hand in roster order."""
    table.stack(*cards.split())
    table.do("start")


def kept(seat, name):
    return seat.widget("card-initiative.kept", on=name)


def hand(seat, name):
    return seat.widget("card-initiative.hand", on=name)


def counts(seat):
    return [(slot["name"], slot["count"]) for slot in seat.view["order"]]


def step(table, choice=0):
    """Do what a GM in a hurry would: take one of a question's choices, or press Next."""
    view = table.view
    if view["turn"]:
        table.do("next")
    else:
        table.answer(table.choices[choice])


def play_rounds(table, rounds):
    """Play on, and return whose turns there were in each round."""
    played, first = [[] for _ in range(rounds)], table.view["round"]
    while (view := table.view)["round"] < first + rounds:
        if view["turn"] and view["turn"]["actors"]:
            played[view["round"] - first].append(view["turn"]["name"])
        step(table)
    return played
