"""A scene for each widget: what a rule yields, and what a seat gets."""

import pytest

from tablerules import Audience, Badge, Button, CardAction, Cards, Counter, Names, Rule, Text, hook

EVERYONE = Audience.EVERYONE


@pytest.fixture
def showing(new_table):
    """Make a table of Zed, Ada and a hidden ghost, with a widget made from those three."""

    def make(widget):
        class Mine(Rule[None]):
            @hook
            def widgets(self):
                if len(self.table.combatants) == 3:
                    yield widget(*self.table.combatants)

        table = new_table(["mine"], plugins={"mine": Mine})
        table.add("Zed", side="party")
        table.add("Ada", side="party")
        table.add("Ghost", hidden=True)
        return table

    return make


def test_text_is_withheld_if_it_mentions_someone_hidden(showing):
    table = showing(lambda zed, ada, ghost: Text("it", "It", f"{ghost} is it", audience=EVERYONE))

    assert table.widget("mine.it") == "Ghost is it"
    assert table.watcher().widget("mine.it") is None


def test_badge_is_the_gms_alone_unless_it_says_otherwise(showing):
    table = showing(lambda zed, ada, ghost: Badge("hex", "Curse", "Hexed", "bad", on=ada))

    assert table.combatant("Ada")["widgets"]["mine.hex"]["tone"] == "bad"
    assert table.player("Ada").widget("mine.hex", on="Ada") is None


def test_counter_reads_as_so_many_out_of_its_most(showing):
    table = showing(lambda *_: Counter("torches", "Torches", 2, 5))

    assert table.view["widgets"] == {
        "mine.torches": {"type": "counter", "label": "Torches", "value": 2, "text": "2/5", "max": 5}
    }


def test_cards_and_their_actions_go_only_to_their_owner(showing):
    burn = (CardAction("Burn", "burn", "cards", pick=2),)
    table = showing(
        lambda zed, ada, ghost: Cards(
            "hand", "Hand", ["KC", "2S"], "K♣ 2♠", burn, on=ada, audience=Audience.OWNER
        )
    )

    hand = table.player("Ada").combatant("Ada")["widgets"]["mine.hand"]
    assert hand["actions"] == [{"label": "Burn", "do": "mine.burn", "argument": "cards", "pick": 2}]
    assert table.player("Zed").widget("mine.hand", on="Ada") is None


def test_names_are_sorted_and_leave_out_the_hidden(showing):
    table = showing(lambda *all: Names("all", "All", [who.id for who in all], audience=EVERYONE))

    assert table.view["widgets"]["mine.all"]["text"] == "Ada, Ghost, Zed"
    assert table.watcher().view["widgets"]["mine.all"]["text"] == "Ada, Zed"


def test_button_on_a_combatant_fills_in_who(showing):
    table = showing(lambda zed, ada, ghost: Button("go", "Go", "go", {"far": True}, on=ada))

    args = {"who": table.combatant("Ada")["id"], "far": True}
    assert table.widget("mine.go", on="Ada") == {"do": "mine.go", "args": args}
