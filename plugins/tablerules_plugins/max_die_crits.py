"""Criticals that cannot roll worse than an ordinary hit."""

from collections.abc import Iterator

from tablerules import Audience, Rule, Text, Widget, fields, hook
from tablerules_plugins.dice import Damage, Expression, Pool


class MaxDieCrits(Rule[None]):
    """Makes a critical the maximum of the weapon's dice plus one rolled damage die."""

    needs = ("dice",)
    option_fields = {
        "add": fields.OneOf(
            "What is rolled on top of the maximum: one die, or all the weapon's dice.",
            ["one-die", "weapon-dice"],
            default="one-die",
        ),
        "extra_dice": fields.OneOf(
            "Extra dice, such as Sneak Attack, are rolled `once`, rolled twice (`double`), or "
            "rolled once on top of their maximum (`max`).",
            ["once", "double", "max"],
            default="once",
        ),
    }

    @hook
    def build_critical(self, damage: Damage) -> Expression:
        weapon, extra = damage.weapon, damage.extra
        rolled = weapon.dice
        if self.options["add"] == "one-die":
            rolled = Expression(tuple(Pool(1, p.sides, tag=p.tag) for p in weapon.pools[:1]))
        if self.options["extra_dice"] == "double":
            extra = extra.dice.repeated(2) + extra.modifiers
        elif self.options["extra_dice"] == "max":
            extra = extra.maximised() + extra
        return weapon.maximised() + rolled + weapon.modifiers + extra

    @hook
    def widgets(self) -> Iterator[Widget]:
        rolled = "one die" if self.options["add"] == "one-die" else "the weapon's dice"
        text, value = f"Maximum + {rolled}", dict(self.options)
        yield Text("rule", "Criticals", text, value, audience=Audience.EVERYONE)
