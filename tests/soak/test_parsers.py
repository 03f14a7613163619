"""Whatever is typed as classes or on the quick-add line is read or refused, and never crashes."""

import json
import shutil
import subprocess
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError

from support.needs import need
from support.playing import attempt
from tablerules.engine.json_schema import json_schema
from tablerules.testing import TestTable
from tablerules_plugins.character_sheet import CharacterSheet, level

ODD = ["²", "٣", "½", "İ", "ß", "\x00", "\n", "\ufdd0", "🐺", "9" * 30, "0", "__proto__"]
CLASS_WORDS = ["Fighter", "rog", "Blood Hunter", "level", "lv.", "and", "th", "3", *" /(),.-_+&"]
LINE_WORDS = [
    *("goblin", "Hidden", "6", "2x", "+2", "−1", "7", "Rogue 5", "16 (+3)", "constructor", *'"“”'),
    *("hidden", "ambush", "event", "party", "ally", "as", "group", "side", "HP"),
    *CharacterSheet.stat_fields,
]
# Answers each line of JSON with another. A refusal is a plain Error; any other kind is a crash.
READER = """
import { createInterface } from "node:readline";
const stats = JSON.parse(process.argv[1]);
for await (const line of createInterface({ input: process.stdin })) {
  let answer;
  try {
    const entry = readShorthand(JSON.parse(line), stats, new Set(["Goblin group"]));
    answer = { entry, ...describe(entry) };
  } catch (error) {
    answer = { [error.constructor === Error ? "refusal" : "crash"]: error.message };
  }
  console.log(JSON.stringify(answer));
}
"""


def typing(words, between):
    word = st.sampled_from(words) | st.sampled_from(words + ODD) | st.text(max_size=3)
    return st.lists(word, max_size=8).map(between.join)


def fuzz(check, values, long):
    examples = 5000 if long else 400
    seeded = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    seeded(given(values)(check))()


CLASS_TEXT = typing(CLASS_WORDS, "") | typing(CLASS_WORDS, " ")
CLASS_VALUES = st.recursive(
    CLASS_TEXT | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(CLASS_TEXT, inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("values", [CLASS_TEXT, CLASS_VALUES], ids=["text", "any value"])
def test_any_classes_are_refused_or_read_as_something_that_reads_the_same_again(values, long):
    field = CharacterSheet.stat_fields["classes"]

    def check(value):
        try:
            classes = field.deserialize(value)
        except ValidationError:
            return
        assert all(name and 0 <= (levels or 0) <= 200 for name, levels in classes.items())
        assert all(field.doubts({"classes": classes}))
        assert (level({"classes": classes}) or 0) <= 200 * len(classes)
        assert field.deserialize(classes) == classes

    fuzz(check, values, long)


@pytest.fixture
def read_line():
    """Read a line with the page's own code, which imports nothing."""
    node = need(shutil.which("node"), "Node")
    source = (files("tablerules.server") / "static/gm/shorthand.js").read_text(encoding="utf-8")
    stats = json.dumps(json_schema(CharacterSheet.stat_fields)["properties"])
    command = [node, "--input-type=module", "-e", source + READER, stats]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as reader:

        def read(line):
            print(json.dumps(line), file=reader.stdin, flush=True)
            return json.loads(reader.stdout.readline())

        yield read


@pytest.mark.parametrize(
    ("line", "name", "modifier"),
    [("goblin –2", "Goblin", "-2"), ("goblin+2", "Goblin", "+2"), ('"Golem+2"', "Golem+2", None)],
)
def test_a_modifier_is_read_as_people_type_it(read_line, line, name, modifier):
    entry = read_line(line)["entry"]
    assert (entry["name"], entry["stats"].get("initiative_mod")) == (name, modifier)


def test_any_quick_add_line_is_refused_or_makes_an_add_that_the_table_answers(read_line, long):
    table = TestTable("drama-table")
    assert read_line("6 goblin +2 hp 7")["title"] == "6 × Goblin"

    def check(line):
        answer = read_line(line)
        assert "crash" not in answer
        if "refusal" in answer:
            assert answer["refusal"].endswith(".")
        elif isinstance(added := attempt(table, "add", answer["entry"]), dict):
            assert len(added["ids"]) == answer["entry"].get("number", 1)
            table.do("undo")

    try:
        fuzz(check, typing(LINE_WORDS, " "), long)
    finally:
        table.close()
