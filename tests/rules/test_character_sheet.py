import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError

from support.files import read, refusal, stats
from tablerules_plugins.character_sheet import CharacterSheet


def load(stat, value):
    return CharacterSheet.stat_fields[stat].deserialize(value)


@pytest.mark.parametrize(
    ("stat", "written", "loaded"),
    [
        ("initiative_mod", "– 2", -2),
        ("initiative_mod", "'+3", 3),
        ("initiative_mod", "1d20+4", 4),
        ("dex", "16 (+3)", 16),
        ("dex", "−1 (8)", 8),
        ("dex", "14,0", 14),
        ("speed", "30 ft.", 30),
        ("speed", "25'", 25),
        ("speed", "walk 30 ft., fly 60 ft. (hover)", 30),
        ("hp", "7 (2d6)", 7),
        ("hp", "33/41", 41),
        ("hp", "1.200", 1200),
        ("level", "5th", 5),
        ("classes", "Fighter 3/Rogue 2", {"fighter": 3, "rogue": 2}),
        ("classes", "Ftr3 Rog2", {"fighter": 3, "rogue": 2}),
        ("classes", "Fighter (Champion) 3, Rogue (2)", {"fighter": 3, "rogue": 2}),
        ("classes", "5th-level Half-Elf Hunter Ranger", {"ranger": 5}),
        ("classes", "Human Fighter", {"fighter": None}),
        ("classes", "Fighter3and Rogue2", {"fighter": 3, "rogue": 2}),
        ("classes", "warden_level_3", {"warden": 3}),
        ("classes", "Blood Hunter lvl 4", {"blood hunter": 4}),
        ("classes", ["Paladin", {"Star Knight": 2}], {"paladin": None, "star knight": 2}),
    ],
)
def test_stats_are_read_as_sheets_write_them(stat, written, loaded):
    assert load(stat, written) == loaded


@pytest.mark.parametrize(
    ("stat", "written"),
    [
        *[("dex", "+3"), ("dex", "16 (+4)"), ("speed", "fly 60 ft."), ("speed", "7.5 m")],
        *[("speed", "20-30"), ("hp", "2d6"), ("initiative_mod", "1.000"), ("level", "1/2")],
        *[
            ("hp", "3 4"),
            ("classes", 5),
            ("classes", "Rogue 2.5"),
            ("classes", "Rogue 1 / Rogue 2"),
        ],
    ],
)
def test_what_could_be_misread_is_refused(stat, written):
    with pytest.raises(ValidationError):
        load(stat, written)


WORDS = ["Fighter", "rog", "Hunter", "blood", "İx", "ß", "level", "and", "th", *"3 /(),-_²"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS + [f" {word} " for word in WORDS]), max_size=7).map("".join))
def test_loaded_classes_load_again_unchanged(text):
    try:
        loaded = load("classes", text)
    except ValidationError:
        assume(False)
    assert load("classes", loaded) == loaded


def test_what_the_sheet_leaves_out_is_worked_out():
    given = {"dex": 8, "classes": {"fighter": 3, "rogue": 2}, "speed": 25}
    derived = {"dex_mod": -1, "initiative_mod": -1, "level": 5, "movement": 50}
    assert CharacterSheet.complete_stats(given) == derived
    assert CharacterSheet.complete_stats({}) == {"initiative_mod": 0}


def test_a_small_dex_with_nothing_to_go_by_is_refused():
    assert "line 2: Ada: Dex 3 may be a score or a modifier" in refusal("name,dex\nAda,3\nBo,2")


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("name,dex\nAda,+3", {"dex_mod": 3}),
        ("name,dex\nAda,3 (-4)", {"dex": 3}),
        ("name,Dex Score\nAda,3", {"dex": 3}),
        ("name,dex,dex mod\nAda,3,-4", {"dex": 3, "dex_mod": -4}),
        ("name,dex,int\nAda,15,2", {"dex": 15, "int": 2}),
        ("name,spd\nAda,30 ft.", {"speed": 30}),
        ("name,spd\nAda,5", {"spd": 5}),
    ],
)
def test_what_the_sheet_makes_plain_needs_no_warning(sheet, expected):
    assert stats(sheet) == {"Ada": expected}
    assert read(sheet).warnings == []


@pytest.mark.parametrize(
    ("sheet", "expected", "doubt"),
    [
        ("name,dex\nAda,3\nBo,16", {"dex": 3}, "Dex 3 was read as a score"),
        ("name,dex\nAda,3\nBo,-1", {"dex_mod": 3}, "Dex 3 was read as a modifier"),
        ("name,dex_mod\nAda,16", {"dex_mod": 16}, "looks like a score"),
        ("name,dex,dex_mod\nAda,16,1", {"dex": 16, "dex_mod": 1}, "Dex 16 gives +3"),
        ("name,initiative\nAda,17", {"initiative_mod": 17}, "looks like a roll"),
        ("name,class\nAda,Rouge 5", {"classes": {"rouge": 5}}, "did you mean `rogue`?"),
        ("name,class,lvl\nAda,Monk 2,3", {"classes": {"monk": 2}, "level": 3}, "add up to 2"),
        ("name,class\nAda,Monk/Bard 5", {"classes": {"monk": None, "bard": 5}}, "cannot be worked"),
        ("name,attacks\nAda,Sword +5", {}, "not a number of attacks"),
    ],
)
def test_a_doubtful_value_is_read_with_a_warning(sheet, expected, doubt):
    assert stats(sheet)["Ada"] == expected
    (warning,) = read(sheet).warnings
    assert doubt in warning
