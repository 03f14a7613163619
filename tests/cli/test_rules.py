from click.testing import CliRunner

from support.plugins import unwrapped
from tablerules.cli import main
from tablerules.loading.plugins import built_in_rules
from tablerules.loading.shipped import shipped_rulesets

RULE = '''
from tablerules import Rule, command, fields, player_command

class Grit(Rule[None]):
    """Keeps heroes going.

    This is for programmers.
    """

    needs = ("dice",)
    option_fields = {
        "pool": fields.Whole("Points each.", default=3, low=1, high=9),
        "shared": fields.Flag("One pool for all."),
        "refill": fields.OneOf("When it refills.", ["rest", "never"], default="rest"),
    }
    stat_fields = {"nerve": fields.Whole("Steadiness.", low=0)}

    @player_command(who=fields.Who(), with_=fields.Text("A tool.", default=None))
    def dig_deep(self, who, with_):
        """Spend grit."""
'''


def rules(*args):
    result = CliRunner().invoke(main, ["rules", *map(str, args)])
    return result.exit_code, unwrapped(result.output)


def test_every_rule_and_shipped_ruleset_is_listed_as_usable():
    status, listed = rules()

    assert status == 0
    assert {*built_in_rules(), *shipped_rulesets()} <= set(listed.split())
    assert "cannot be used" not in listed.lower()


def test_one_rule_is_shown_with_its_options_stats_and_commands(tmp_path):
    (tmp_path / "grit.py").write_text(RULE)

    assert rules("Grit", "--plugin", tmp_path / "grit.py") == (
        0,
        "grit: Keeps heroes going. Needs dice. "
        "Options: pool Points each. Takes whole number, 1 to 9. Default: `3`. "
        "shared One pool for all. Takes `on`, `off`. Default: `off`. "
        "refill When it refills. Takes `rest`, `never`. Default: `rest`. "
        "Stats: nerve Steadiness. Takes whole number, 0 or more. "
        "Commands: grit.dig-deep Spend grit. (GM or player) "
        "who The combatant. Takes combatant. Required. "
        "with A tool. Takes text. Default: none.",
    )


def test_a_misspelt_name_gets_the_nearest():
    assert rules("joker") == (1, "Error: no rule `joker`; did you mean `jokers`?")


def test_a_rulesets_name_points_to_check():
    assert "`tablerules check pathfinder-cards`" in rules("pathfinder-cards")[1]


def test_a_plugin_file_that_is_not_there_is_named(tmp_path):
    status, said = rules("--plugin", tmp_path / "gone.py")

    assert status == 1
    assert "gone.py: no such Python file" in said
