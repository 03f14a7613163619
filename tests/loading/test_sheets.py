import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.files import read, refusal, stats, workbook
from tablerules.loading.problems import LoadError

CLEAN = "name,initiative_mod,dex,classes\nBjörn,6,14,Fighter 3\nCéleste,-1,8,Cleric 9\n"
PARTY = {
    "Björn": {"initiative_mod": 6, "dex": 14, "classes": {"fighter": 3}},
    "Céleste": {"initiative_mod": -1, "dex": 8, "classes": {"cleric": 9}},
}
ROWS = [line.split(",") for line in CLEAN.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_usual_encoding_and_delimiter_gives_the_same_party(encoding, delimiter):
    assert stats(CLEAN.replace(",", delimiter).replace("\n", "\r\n").encode(encoding)) == PARTY


@pytest.mark.parametrize("name", ["Zoë", "Søren", "D’Arcy", "João", "Éowyn", "Þórr"])
def test_one_accented_name_is_enough_to_read_windows_text(name):
    assert list(stats(f"name,init\n{name},3\n".encode("cp1252"))) == [name]


@pytest.mark.parametrize("name", ["悔缠解祷" * 9, "Борис", "🐉☠️", "A−1"])
def test_utf8_is_read_as_utf8_even_at_the_end_of_a_long_file(name):
    assert list(stats(f"# {'padding ' * 30_000}\n- {name}", "party.yaml")) == [name]


@pytest.mark.parametrize(
    "sheet",
    [
        "Thursday group, since May\n\n" + CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Character\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , "),
        CLEAN + CLEAN.splitlines()[0] + "\nTotal,5,22,\n# and a note",
        " CHARACTER ,Initiative Bonus,Dexterity,Class\n"
        "Björn,+6,14 (+2),Human Fighter 3\nCéleste,−1,8 (−1),CLERIC 9",
        "PC,Player,Init. Mod,DEX,Class & Level\nBjörn,Jo,6,14,Ftr3\nCéleste,Al,-1,8,cleric 9",
        "Name,Björn,Céleste\nInit,6,-1\nDex,14,8\nClass,Fighter 3,Cleric 9",
    ],
)
def test_a_sheet_as_people_keep_it_gives_the_clean_party(sheet):
    assert stats(sheet) == PARTY


def test_extra_columns_are_listed_as_ignored():
    party = read("Name,Player,AC,Ref,Dex (save),Speed (ft)\nAda,Jo,15,+5,+7,30")
    assert party.entries[0]["stats"] == {"speed": 30}
    assert party.entries[0]["ref"] is None
    assert sorted(party.ignored) == ["AC", "Dex (save)", "Player", "Ref"]
    assert party.notes[0].startswith("party.csv: ignored `Player`")


def test_a_bonus_is_read_before_a_roll_and_a_maximum_before_what_is_left():
    party = read("name,initiative,initiative_bonus,HP,Max HP\nAda,17,3,5,33")
    assert party.entries[0]["stats"] == {"initiative_mod": 3, "hp": 33}
    assert party.ignored == ["initiative", "HP"]


def test_a_misspelt_column_is_pointed_out():
    (warning,) = read("Name,Initative\nAda,3").warnings
    assert "line 1: nothing reads `Initative`; did you mean `initiative_mod`?" in warning


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("ada, -3, 0\nbo, 2, 0", "line 1: has no header"),
        ("name,dex,DEX\nAda,14,12", "`dex` and `DEX` are the same thing"),
        ("name,init\nAda,1\n\nada,2", "line 4: ada: this name is used twice, here and in line 2"),
        ("name,init\nAda,1\n,2", "line 3: combatant 2 has no `name`"),
        ("name,init\nAda,2.9", "line 2: Ada: `init`: Must be a whole number, not `2.9`"),
        ('name,notes\nAda,"brave\nBo,shy\n', "line 2: has a quote that is never closed"),
        ("Number,Name\n1,Ada\n2,Bo", "may number the rows"),
        ("name,init\n", "has no combatants"),
        ("", "has no combatants"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(sheet, cause):
    assert cause in refusal(sheet)


def test_two_foes_of_one_name_are_only_a_warning():
    foes = read("name,count,hidden\nRat,1,no\nRat,1,YES\nBat,3,", side="foes")
    assert [(e["number"], e["hidden"]) for e in foes.entries] == [(1, False), (1, True), (3, False)]
    assert "used twice" in foes.warnings[0]


def test_a_stray_cell_and_a_row_without_stats_are_pointed_out():
    stray, bare = read("name,class\nAda,Fighter 3, Rogue 2\nSee you Thursday").warnings
    assert "`Rogue 2` is under no heading" in stray
    assert "See you Thursday: has no stats" in bare


def test_every_fault_is_reported_at_once_and_cannot_steer_a_terminal():
    message = refusal("name,init,hp\nA\x1b[2J,x,y\nBo,z,1")
    assert len(message.splitlines()) == 3
    assert "\x1b" not in message


def test_a_workbook_gives_the_same_party():
    assert stats(workbook(Sheet=[["Our heroes"], [], *ROWS]), "party.xlsx") == PARTY


def test_a_workbooks_sheets_name_their_sides_and_loot_is_passed_over():
    loot = [["Name", "Price"], ["Rope", 1]]
    party = read(workbook(Loot=loot, Party=ROWS, Foes=[["Name", "HP"], ["Orc", 15]]), "p.xlsx")
    assert [entry["side"] for entry in party.entries] == ["party", "party", "foes"]
    assert party.warnings == ["p.xlsx, sheet Loot: was passed over: no stats found."]


def test_a_formula_gives_its_saved_result_and_is_refused_without_one():
    unsaved = workbook(Sheet=[["Name", "Init"], ["Ada", "=1+2"]])
    assert "`=1+2`, whose result is not in the file" in refusal(unsaved, "p.xlsx")
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(unsaved)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            content = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(name, content.replace(b"<v></v>", b"<v>3</v>"))
    assert stats(saved.getvalue(), "p.xlsx") == {"Ada": {"initiative_mod": 3}}


def test_other_kinds_of_file_say_how_to_save_them():
    assert "save it as one of .yaml" in refusal(b"", "party.ods")
    assert "save it as UTF-8" in refusal(CLEAN.encode("utf-16-le"))
    assert "is not a readable workbook" in refusal(CLEAN, "party.xlsx")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(["p.csv", "p.yaml", "p.json"]),
    st.lists(
        st.sampled_from(
            [*"\n\n,,;\t\"'[]{}:-&*!\0é3", ": ", "  ", "name", "dex", "class", "party", "stats"]
        )
    ).map("".join),
)
def test_any_text_is_read_or_refused(name, text):
    try:
        entries = read(text, name).entries
    except LoadError as error:
        entries = error.problems
    assert entries
