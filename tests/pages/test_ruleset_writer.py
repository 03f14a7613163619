import pytest

from tablerules.loading.plugins import installed_catalog
from tablerules.loading.problems import LoadError
from tablerules.loading.ruleset_writer import RuleChange, changed_text, write_changes
from tablerules.loading.rulesets import load_ruleset
from tablerules.loading.shipped import shipped_rulesets

ON, OFF = RuleChange(), RuleChange(on=False)
TEXT = """\
rules:
  # Cards.
  card-initiative:
    aces: low   # or high

  # Jokers.
  jokers:
    choose: at-deal  # or any-time

# The end.
"""


def options(**given):
    return RuleChange(options=given)


def test_a_changed_option_keeps_its_comment():
    changed = changed_text(TEXT, {"card-initiative": options(aces="high")})
    assert changed == TEXT.replace("low   #", "high  #")


def test_what_is_new_goes_above_the_comments_on_what_follows():
    changed = changed_text(TEXT, {"card-initiative": options(suits=["a", "b"]), "dice": ON})
    expected = TEXT.replace("or high\n", "or high\n    suits: [a, b]\n")
    assert changed == expected.replace("any-time\n", "any-time\n  dice: on\n")


def test_a_rule_that_is_switched_off_leaves_its_options_as_comments():
    expected = TEXT.replace("jokers:\n    choose", "jokers: off\n    # choose")
    assert changed_text(TEXT, {"jokers": OFF}) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("rules:\n    Jokers: off  # why\n", "rules:\n    Jokers:  # why\n        bonus: 2\n"),
        ("rules:\n  - dice\n  - jokers\n", "rules:\n  - dice\n  - jokers:\n      bonus: 2\n"),
        ("rules: {dice: on}\n", "rules: {dice: on, jokers: {bonus: 2}}\n"),
        ("extends: hero\n", "extends: hero\nrules:\n  jokers:\n    bonus: 2\n"),
    ],
)
def test_the_files_own_style_is_followed(before, after):
    changed = changed_text(before, {"jokers": options(bonus=2)})
    assert changed.split() == after.split()
    assert changed.splitlines()[-1] == after.splitlines()[-1]


@pytest.mark.parametrize("name", shipped_rulesets())
def test_no_comment_is_lost_when_every_rule_is_switched_off(name):
    text = shipped_rulesets()[name].read_text(encoding="utf-8")
    rules = load_ruleset(name, installed_catalog()).ruleset.rules
    changed = changed_text(text, dict.fromkeys(rules, OFF))
    assert [each for each in text.splitlines() if each.partition("#")[2] not in changed] == []
    assert all(f"  {rule}: off" in changed for rule in rules)


def test_a_refused_change_leaves_the_file_alone(tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode())
    before = path.read_bytes()
    with pytest.raises(LoadError, match="needs `card-initiative`"):
        write_changes(path, {"card-initiative": OFF}, installed_catalog())
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]

    write_changes(path, {"jokers": options(choose="any-time")}, installed_catalog())
    assert b"any-time # or any-time\r\n" in path.read_bytes()
