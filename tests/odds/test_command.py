"""`tablerules odds`, as a GM runs it."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from click.testing import CliRunner

from support.server import TABLERULES, eventually, tablerules
from tablerules.cli import main
from tablerules.loading.shipped import shipped_rulesets, shipped_samples
from tablerules.odds.cores import usable_cores

SAMPLES = ["--party", shipped_samples()["party"], "--foes", shipped_samples()["foes"]]
LAST_FIRST = """
from tablerules import Rule, hook

class LastFirst(Rule[None]):
    '''The last shall be first.'''

    @hook
    def shape_round(self, slots):
        print("a stray line")
        slots.reverse()
"""


def odds(*args):
    return CliRunner().invoke(main, ["odds", *map(str, args)])


def test_json_gives_each_figure_as_a_number_with_its_margin_beside_it():
    report = json.loads(odds("plain-d20", *SAMPLES, "--fights", 50, "--json").stdout)
    wren = report["combatants"][0]
    assert (report["fights"], wren["name"]) == (50, "Wren")
    assert 0 < wren["first_margin"] < wren["first"] < 1 < wren["mean_place"] < 7
    assert sum(wren["places"]) == pytest.approx(1, abs=1e-4)
    assert sum(side["opens"] for side in report["sides"]) == pytest.approx(1)


def test_the_seed_that_a_report_shows_repeats_it():
    arguments = "pathfinder-cards", *SAMPLES, "--fights", 20, "--json"
    first = odds(*arguments).stdout
    assert odds(*arguments, "--seed", json.loads(first)["seed"]).stdout == first


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the cores that a process may use")
def test_one_core_and_several_write_the_same_page(tmp_path):
    def page(name, **options):
        arguments = ["pathfinder-cards", *SAMPLES, "--fights", 350, "--seed", 3]
        assert tablerules("odds", *arguments, "--html", tmp_path / name, **options).returncode == 0
        return (tmp_path / name).read_text()

    one_core = [min(os.sched_getaffinity(0))]
    assert page("all") == page("one", preexec_fn=lambda: os.sched_setaffinity(0, one_core))


def test_a_one_file_rule_is_played_and_its_prints_do_not_spoil_the_json(tmp_path):
    (tmp_path / "last_first.py").write_text(LAST_FIRST)
    (tmp_path / "rules.yaml").write_text("rules: [last-first]")
    arguments = ["rules.yaml", "--plugin", "last_first.py", *SAMPLES, "--fights", 400, "--json"]
    report = json.loads(tablerules("odds", *arguments, cwd=tmp_path).stdout)
    assert [who["name"] for who in report["combatants"] if who["first"]] == ["Archer"]


@pytest.mark.parametrize("name", shipped_rulesets())
def test_every_shipped_ruleset_has_a_report_and_a_page(name, tmp_path):
    page = tmp_path / "report.html"
    result = odds(name, "--against", "plain-d20", *SAMPLES, "--fights", 3, "--html", page)
    assert result.exit_code == 0, result.output
    for text in (result.stdout, page.read_text()):
        assert text.index("The biggest differences") < text.index("Tamsin") < text.index("Left out")
        assert "\ufdd0" not in text


def test_names_are_not_read_as_terminal_markup(tmp_path):
    party = tmp_path / "party.yaml"
    party.write_text("[{name: '[/red] :cat:'}, {name: '{0}[b]', side: '[/x]'}]")
    result = odds("pathfinder-cards", "--against", "plain-d20", "--party", party, "--fights", 60)
    assert all(name in result.stdout for name in ["[/red] :cat:", "{0}[b]", "[/x]"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plain-d20"], "--party FILE"),
        (["plain-d2", *SAMPLES], "did you mean `plain-d20`?"),
        (["plain-d20", "--against", "nothing", *SAMPLES], "no file or shipped ruleset `nothing`"),
        (["plain-d20", "--party", "absent.yaml"], "absent.yaml"),
        (["plain-d20", *SAMPLES, "--fights", 0], "--fights"),
        (["plain-d20", *SAMPLES, "--rounds", "many"], "--rounds"),
        (["plain-d20", *SAMPLES, "--html", "absent/report.html"], "there is no folder absent"),
    ],
)
def test_bad_arguments_get_a_clear_message(arguments, message):
    result = odds(*arguments)
    assert isinstance(result.exception, SystemExit)
    assert message in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize(
    ("send", "number", "ending"),
    [("killpg", signal.SIGINT, (1, "", "Aborted!")), ("kill", signal.SIGTERM, (-15, "", ""))],
    ids=["ctrl-c", "kill"],
)
def test_stopping_it_ends_every_process_and_writes_nothing(tmp_path, send, number, ending):
    page = tmp_path / "report.html"
    arguments = ["odds", "plain-d20", *SAMPLES, "--fights", 10_000_000, "--html", page]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen([*TABLERULES, *map(str, arguments)], process_group=0, **pipes) as process:
        try:
            eventually(
                lambda: sum(p.cpu_times().user for p in [process, *process.children()]) > 2, 60
            )
        finally:
            getattr(os, send)(process.pid, number)
        # The pipes close only when every process that shares them has ended.
        output, errors = process.communicate(timeout=20)
    assert (process.returncode, output, errors.strip()) == ending
    assert not page.exists()


@pytest.mark.skipif(usable_cores() < 2, reason="on one core it starts no other process")
def test_losing_one_of_its_processes_ends_it_with_a_message():
    arguments = ["odds", "plain-d20", *SAMPLES, "--fights", 10_000_000]
    with psutil.Popen([*TABLERULES, *map(str, arguments)], stderr=subprocess.PIPE) as process:
        eventually(lambda: [p for p in process.children() if p.cpu_times().user > 0.5])[0].kill()
        _, errors = process.communicate(timeout=20)
    assert errors == b"Error: One of the play-test's processes was ended from outside.\n"
