"""A new order every round."""

from collections.abc import Mapping
from typing import Any

from tablerules import Rule, fields, hook
from tablerules_plugins.card_initiative import Card
from tablerules_plugins.jokers import JOKERS


class Reshuffle(Rule[None]):
    """Makes a new order every round, for whichever rule makes the order."""

    option_fields = {
        "when": fields.OneOf(
            "When the cards are gathered and shuffled. With `after-joker`, each round is dealt "
            "from what is left until one has had a joker.",
            ["every-round", "after-joker"],
            default="every-round",
        ),
    }

    @classmethod
    def needs_with(cls, options: Mapping[str, Any]) -> tuple[str, ...]:
        return ("jokers",) if options["when"] == "after-joker" else ()

    @hook
    def renews_order(self) -> bool:
        return True

    @hook(optionalhook=True)
    def keeps_discards(self, dealt: list[Card]) -> bool | None:
        if self.options["when"] == "every-round":
            return None
        return not any(card.code in JOKERS for card in dealt)
