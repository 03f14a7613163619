import pytest

from support.files import catalog, read, refusal, stats
from tablerules.loading.party import load_parties, load_party
from tablerules.loading.problems import LoadError
from tablerules.testing import TestTable


@pytest.mark.parametrize(
    "text",
    [
        "party:\n  - {name: Ada, dex: 16}",
        "- name: Ada\n  dex: '16'\r\n",
        "name: Ada\ndex: 16",
        "Ada: {dex: 16}",
        "- Ada: {dex: 16}",
        "Players:\n  Ada:\n    Dexterity: 16 (+3)",
        "name: Thursday\nnotes: [bring dice]\ncombatants: [{name: Ada, stats: {dex: 16}}]\n---\n",
        "- <<: &quick {name: Bo, dex: 16}\n  name: Ada",
    ],
)
def test_any_usual_layout_gives_the_same_character(text):
    (entry,) = read(text, "p.yaml").entries
    assert (entry["name"], entry["side"], entry["stats"]) == ("Ada", "party", {"dex": 16})


def test_the_side_comes_from_the_entry_then_the_key_then_the_option():
    text = "bandits: [{name: A}, {name: B, side: Party}]\ncombatants: [C]"
    sides = [entry["side"] for entry in read(text, "p.yaml", "foes").entries]
    assert sides == ["bandits", "party", "foes"]


def test_names_that_yaml_could_take_for_something_else_stay_names():
    assert list(stats("[No, On, 007, 2024-01-01]", "p.yaml")) == ["No", "On", "007", "2024-01-01"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- name: Orc\n  hiden: true", "line 2: nothing reads `hiden`; did you mean `hidden`?"),
        ("- name: Orc\n  hp: 1\n  hp: 2", "line 3: `hp` is given twice, first on line 2"),
        ("- name: Orc\n  dex: 12\n  hp: lots", "line 3: Orc: `hp`: Must be a whole number"),
        ("- name: !!python/object/apply:os.getcwd []", "line 1: the tag"),
        ("- &a [*a]", "`*a` has no `&a`"),
        ("[A]\n---\n[B]", "line 3: a second document"),
        ("- name:\u00a0Orc\n  hp: 1", "no-break space"),
        ("just some words", "must be a list of combatants"),
    ],
)
def test_a_fault_in_yaml_is_reported_with_its_line(text, cause):
    assert cause in refusal(text, "p.yaml")


def test_faults_in_json_are_named():
    assert "`hp` is given twice" in refusal('[{"name": "A", "hp": 1, "hp": 2}]', "p.json")
    assert "line 2: is not valid JSON" in refusal('[{"name": "A"},\n]', "p.json")


def test_an_unknown_programs_export_is_not_taken_for_a_character_without_stats():
    assert "no installed reader knows" in refusal({"name": "Ada", "system": {"perception": 7}})


def test_a_folder_gives_every_party_file_in_it(tmp_path):
    (tmp_path / "ada.yaml").write_text("name: Ada")
    (tmp_path / "bo.CSV").write_text("name\nBo")
    (tmp_path / "~$open.xlsx").write_text("lock")
    (tmp_path / "map.png").write_text("picture")
    party = load_party(tmp_path, "party", catalog())
    assert [entry["name"] for entry in party.entries] == ["Ada", "Bo"]
    assert party.warnings == [f"{tmp_path / 'map.png'}: was passed over."]


def test_the_faults_of_several_files_come_together(tmp_path):
    paths = [tmp_path / name for name in ("a.yaml", "b.yaml", "missing.yaml")]
    for path in paths[:2]:
        path.write_text("[Ada]")
    with pytest.raises(LoadError, match=r"(?s)used twice, here and in .*a\.yaml.*cannot be read"):
        load_parties({"party": paths}, catalog())


def test_a_file_given_twice_is_read_once(tmp_path):
    (path := tmp_path / "all.yaml").write_text("party: [Ada]\nfoes: [Orc]")
    (file,) = load_parties({"party": [path, path], "foes": [path]}, catalog())
    assert [entry["name"] for entry in file.entries] == ["Ada", "Orc"]


@pytest.mark.parametrize("name", ["party.yaml", "party.csv", "party-from-a-spreadsheet.csv"])
def test_the_sample_parties_are_dealt_alike(shared_samples, name):
    table = TestTable(["card-initiative", "interrupts", "drama-cards"])
    table.do("add-many", combatants=load_party(shared_samples / name, "party", catalog()).entries)
    table.do("start")

    def each(key):
        return [table.widget(key, who) for who in ("Ada", "Björn", "Céleste", "Dov")]

    assert [len(hand) for hand in each("card-initiative.hand")] == [4, 7, 2, 3]
    assert each("interrupts.left") == [8, 7, 1, 0]
    assert [len(hand) for hand in each("drama-cards.hand")] == [6, 6, 7, 4]
    assert each("drama-cards.plays_left") == [2, 2, 3, 2]
    table.close()
