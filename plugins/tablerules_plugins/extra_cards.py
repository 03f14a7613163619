"""Several turns a round, one for each card."""

from tablerules import Rule, fields, hook
from tablerules_plugins.card_initiative import Deal


class ExtraCards(Rule[None]):
    """A fast monster keeps several initiative cards, and takes a turn on each."""

    needs = ("card-initiative",)
    stat_fields = {"initiative_cards": fields.Whole("Cards kept; by default 1.", low=1, high=10)}

    @hook
    def size_hand(self, deal: Deal) -> None:
        if deal.keeps:
            extra = max(who.stats.get("initiative_cards", 1) for who in deal.place.members) - 1
            deal.size += extra
            deal.keeps += extra
