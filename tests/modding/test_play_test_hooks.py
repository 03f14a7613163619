"""An outside rule's say in `tablerules odds`."""

import pytest

from support.plugins import unwrapped
from support.server import tablerules

RULE = """
from tablerules import Finding, Rule, hook

class Census(Rule[None]):
    @hook
    def tally_round(self, tally):
        tally["slots"] += len(self.turns.finished)

    @hook
    def findings(self, tally, rounds):
        yield Finding("Head count", f"There are {tally['slots'] / rounds:g} slots a round.")
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("census")
    (folder / "census.py").write_text(RULE)
    (folder / "house.yaml").write_text("rules: [census]")
    (folder / "party.yaml").write_text("party: [{name: Ada}, {name: Bo}]\nfoes: [{name: Orc}]")
    arguments = "odds house.yaml --party party.yaml --plugin census.py --fights 5"
    result = tablerules(*arguments.split(), cwd=folder)
    assert result.returncode == 0, result.stderr
    return unwrapped(result.stdout)


def test_tally_round_sees_each_whole_round(report):
    assert "There are 3 slots a round." in report


def test_findings_are_in_the_report_under_their_title(report):
    assert "Head count" in report
