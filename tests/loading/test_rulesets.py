from pathlib import Path

import pytest

from support.files import catalog, workbook
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import load_ruleset, ruleset_from_network


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, encoding="utf-8"):
        Path("rules.yaml").write_bytes(text.encode(encoding))
        return load_ruleset("rules.yaml", catalog())

    return load


def faults(load, *args):
    with pytest.raises(LoadError) as caught:
        load(*args)
    return [(problem.line, problem.message) for problem in caught.value.problems]


def options(loaded, rule):
    return loaded.ruleset.options_of(rule, catalog().rule(rule))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_ruleset_as_people_type_it_is_understood(load, encoding):
    text = """Name: Björn’s table
Rules:
  Card Initiative: {Aces: HIGH}
  jokers:
    bonus: "2"
  reshuffle: No
  hit_points: Yes
""".replace("\n", "\r\n")
    loaded = load(text, encoding)
    assert loaded.ruleset.name == "Björn’s table"
    assert set(loaded.ruleset.rules) == {
        "card-initiative",
        "character-sheet",
        "hit-points",
        "jokers",
    }
    assert options(loaded, "card-initiative")["aces"] == "high"
    assert options(loaded, "jokers")["bonus"] == 2


def test_a_list_of_rules_means_the_same_as_a_mapping(load):
    listed = load("rules: [{jokers: {bonus: 2}}, reshuffle]").ruleset
    assert listed == load("rules: {reshuffle: on, jokers: {bonus: 2}}").ruleset


def test_extends_keeps_what_is_not_changed_and_an_empty_option_is_the_default(load):
    Path("base.yaml").write_text(
        "rules: {card-initiative: {aces: high, first: lowest}, jokers: on}"
    )
    loaded = load("extends: base.yaml\nrules: {jokers: off, card-initiative: {first: }}")
    assert loaded.ruleset.rules == {"card-initiative": {"aces": "high"}, "character-sheet": {}}
    assert [path.name for path in loaded.files] == ["rules.yaml", "base.yaml"]


def test_all_faults_are_reported_at_once_with_their_lines(load):
    text = """extends: rules.yaml
rules:
  card-initiative:
\tace: high
  jokers:
    bonus: 2.9
  reshuffle: on
  reshuffle: off
  Reshuffle: on
  rolled-initiative: on
  conditions: maybe
players_may: [card-initiative.sett]
"""
    expected = [
        (1, "`extends` goes in a loop"),
        (4, "is indented with a tab"),
        (4, "no option `ace`; did you mean `aces`?"),
        (6, "Must be a whole number, not `2.9`"),
        (8, "`reshuffle` is given twice, first on line 7"),
        (9, "`reshuffle` is given twice, first on line 7"),
        (10, "each make the turn order"),
        (11, "must be `on`, `off` or its options"),
        (12, "players cannot be given `card-initiative.sett`"),
    ]
    for (line, message), (right_line, cause) in zip(faults(load, text), expected, strict=True):
        assert line == right_line
        assert cause in message


def test_a_missing_rule_gets_a_guess_and_how_to_install_one(load):
    ((line, message),) = faults(load, "rules:\n  joker: on")
    assert line == 2
    assert "no rule `joker`; did you mean `jokers`?" in message
    assert "pip install" in message
    assert "uv " in message


def test_players_may_names_real_commands(load):
    text = "rules: [card-initiative]\nplayers_may:\n  - card-initiative.set\n"
    assert load(text).ruleset.players_may == ["card-initiative.set"]
    ((line, message),) = faults(load, text + "  - card-initiative.swop")
    assert (line, "did you mean `card-initiative.swap`?" in message) == (4, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", "My deck\n\nTITLE;Text;Artist\nDéjà vu;Roll again.;Jo".encode("cp1252")),
        (
            "deck.xlsx",
            workbook(Deck=[["Title", "Text", "Artist"], ["Déjà vu", "Roll again.", "Jo"]]),
        ),
        (
            "deck.yaml",
            "cards:\r\n- {Title: Déjà vu, text: Roll again., Artist: Jo}".encode("utf-16"),
        ),
    ],
    ids=["csv", "xlsx", "yaml"],
)
def test_a_deck_is_read_like_any_other_file(load, name, content):
    Path(name).write_bytes(content)
    loaded = load(f"rules: {{drama-cards: {{deck: {name}}}}}")
    assert loaded.ruleset.rows["drama-cards"]["deck"] == [
        {"title": "Déjà vu", "text": "Roll again."}
    ]
    assert loaded.warnings == [f"{name}: ignored `Artist`."]


def test_a_decks_faults_come_with_the_rulesets(load):
    Path("deck.csv").write_text("title,text\nOne,Fine.\nTwo,\n")
    found = faults(load, "rules:\n  drama-cards:\n    deck: deck.csv\n    pair_uses: lots")
    assert [(line, message.split(":")[0]) for line, message in found] == [
        (3, "`text`"),
        (4, "`drama-cards.pair_uses`"),
    ]


@pytest.mark.parametrize("relative", [True, False])
def test_nothing_from_the_network_reads_a_path(load, relative):
    load("rules: [jokers]")
    Path("deck.csv").write_text("title,text\nOne,Fine.")
    rules, deck = (n if relative else str(Path(n).resolve()) for n in ("rules.yaml", "deck.csv"))
    decked = {"extends": "drama-table", "rules": {"drama-cards": {"deck": deck}}}
    for given in (rules, {"extends": rules}, decked):
        with pytest.raises(LoadError, match="no shipped"):
            ruleset_from_network(given, catalog())


@pytest.mark.parametrize(
    "text", ["", "[1]", "extends: [a]", f"extends: {'a' * 5000}", "jokers: on"]
)
def test_nonsense_gets_one_message(load, text):
    assert len(faults(load, text)) == 1
