import io
import zipfile

import openpyxl
import pytest

from support.files import read, refusal
from tablerules.loading.problems import PastLimit

LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
TOWER = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))


def inflating_workbook():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 21_000_000)
    return saved.getvalue()


def far_flung_workbook():
    book = openpyxl.Workbook()
    book.active["XFD9"] = "name"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("p.csv", lambda: b"x" * 20_000_001, "20,000,000 bytes"),
        ("p.csv", lambda: "name\n" + "a\n" * 26_000, "25,000 rows"),
        ("p.csv", lambda: "," * 1_000_001, "1,000,000 cells"),
        ("p.csv", lambda: "a," * 501, "500 columns"),
        ("p.yaml", lambda: LAUGHS, "aliases multiply"),
        ("p.yaml", lambda: f"- &a {'x' * 100_000}\n" + "- *a\n" * 1000, "aliases multiply"),
        ("p.yaml", lambda: TOWER, "50 deep"),
        ("p.yaml", lambda: "[" * 100_000, "50 deep"),
        ("p.yaml", lambda: "- a\n" * 400_001, "400,000 lines and items"),
        ("p.yaml", lambda: "- a\n" * 25_001, "25,000 rows"),
        ("p.json", lambda: "[" * 100_000, "50 deep"),
        ("p.json", lambda: "[" * 51 + "]" * 51, "50 deep"),
        ("p.json", lambda: "[]," * 500_001, "1,000,000 items"),
        ("p.json", lambda: str([1] * 25_001), "25,000 rows"),
        ("p.xlsx", inflating_workbook, "bytes once unpacked"),
        ("p.xlsx", far_flung_workbook, "500 columns"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_that_limit(name, make, limit):
    assert limit in refusal(make(), name, kind=PastLimit)


def test_a_file_full_of_faults_lists_only_the_first():
    lines = refusal("name,hp\n" + "Rat,x\n" * 2000).splitlines()
    assert len(lines) == 51
    assert lines[-1] == "party.csv: reading stopped at 50 faults."


def test_further_warnings_are_counted():
    assert read("name\n" + "Rat\n" * 61, side="foes").warnings[-1] == "There are 10 more warnings."
