"""The other common ways to roll a critical hit."""

from tablerules import Refused, Rule, fields, hook
from tablerules_plugins.dice import Damage, Expression
from tablerules_plugins.max_die_crits import MaxDieCrits


class CritVariants(Rule[None]):
    """Rolls criticals another common way: on top of their maximum, doubled, or as in Pathfinder."""

    needs = ("dice",)
    option_fields = {
        "style": fields.OneOf(
            "`max-plus-roll` adds the maximum of all the dice to a roll of them; `dice-twice` "
            "rolls every die twice; `double-dice` doubles what the dice show; `double-total` "
            "doubles the modifiers too; `pathfinder` rolls the weapon's damage twice, modifiers "
            "included, and extra dice once.",
            ["max-plus-roll", "dice-twice", "double-dice", "double-total", "pathfinder"],
            default="max-plus-roll",
        ),
        "multiplier": fields.Whole(
            "In place of two, for `double-dice`, `double-total` and `pathfinder`.",
            default=2,
            low=2,
            high=5,
        ),
    }

    @hook
    def check_ruleset(self) -> None:
        if other := self.table.rule(MaxDieCrits):
            raise Refused(f"`{self.name}` and `{other.name}` each decide criticals; turn one off.")

    @hook
    def build_critical(self, damage: Damage) -> Expression | None:
        whole, times = (damage.weapon + damage.extra).merged(), self.options["multiplier"]
        match self.options["style"]:
            case "max-plus-roll":
                return whole.maximised() + whole
            case "double-dice":
                return whole.dice.scaled(times) + whole.modifiers
            case "double-total":
                return whole.scaled(times)
            case "pathfinder":
                return damage.weapon.repeated(times) + damage.extra
        return None
