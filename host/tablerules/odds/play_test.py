"""A whole play-test, from rulesets and combatants to a report."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tablerules.api.errors import Refused, TooLarge
from tablerules.api.seats import GM
from tablerules.engine.catalog import Catalog
from tablerules.engine.ruleset import Ruleset
from tablerules.engine.sight import Sight
from tablerules.odds.cores import ONE_CORE, Cores, play_batches
from tablerules.odds.counts import Batch
from tablerules.odds.differences import biggest_differences
from tablerules.odds.fights import Entry, Fights, Trial, blaming_rules
from tablerules.odds.findings import gather_findings
from tablerules.odds.measures import measure_combatants, measure_sides
from tablerules.odds.report import Report

# Everyone is set against every foe, so the report grows as the square of this.
MOST_COMBATANTS = 300

_NEVER_PLAYED = (
    "When players would cut in, wait or use any other command: nobody sends one.",
    "Questions that do not stop the table: they go unanswered.",
)


@dataclass(frozen=True)
class PlayTest:
    catalog: Catalog
    entries: Sequence[Entry]
    fights: int
    rounds: int
    seed: int
    cores: Cores = ONE_CORE
    progress: Callable[[int], object] = lambda _: None
    """Told how many more fights have been played."""

    def run(self, ruleset: Ruleset, against: Ruleset | None = None) -> Report:
        """Return the report, or raise `CommandError` with a sentence for the GM."""
        count_fighters(self.entries)
        report = self._report_on(ruleset)
        if against is not None:
            report.against = other = self._report_on(against)
            if other.ruleset == report.ruleset:
                other.ruleset += " (the other)"
            report.differences = biggest_differences(report, other)
        return report

    def _report_on(self, ruleset: Ruleset) -> Report:
        entries = [entry for entry in self.entries if not entry["defeated"]]
        trial = Trial(ruleset, entries, self.fights, self.rounds, self.seed)
        with blaming_rules():
            book = Fights(trial, self.catalog).open()
        for reason in book.left_out.values():
            raise Refused(f"{ruleset.name} cannot be play-tested: {reason}")
        batches = play_batches(trial, self.catalog, self.cores, self.progress)
        with blaming_rules(book):
            findings = list(gather_findings(book, batches))
        combatants, read = book.table.combatants, Sight(GM, book.table.game.combatants).read
        unmeasured = [f"{f.title}: {f.text}".rstrip(": ") for f in findings if not f.figures]
        return Report(
            ruleset.name,
            book.names,
            self.fights,
            self.rounds,
            self.seed,
            measure_combatants(combatants, batches),
            measure_sides(combatants, batches),
            [finding for finding in findings if finding.figures],
            assumed=[read(sentence) for sentence in _assumptions(batches)],
            left_out=[*_NEVER_PLAYED, *unmeasured],
        )


def count_fighters(entries: Sequence[Entry]) -> int:
    """Return how many would fight, or refuse if that is nobody or too many."""
    number: int = sum(entry["number"] for entry in entries if not entry["defeated"])
    if not number:
        raise Refused("There is nobody to play-test. Add combatants who are not defeated.")
    if number > MOST_COMBATANTS:
        raise TooLarge(f"A play-test takes at most {MOST_COMBATANTS} combatants, not {number}.")
    return number


def _assumptions(batches: Sequence[Batch]) -> Iterator[str]:
    yield "Every fight is the first of a game session, and nobody joins, leaves or falls."
    yield "A short opening round, if the rules have one, counts as a round."
    answers = ChainMap(*(batch.answers for batch in batches))
    for (rule, _), (question, choice) in sorted(answers.items()):
        if choice is None:
            yield f"Questions from {rule} are answered at random, such as “{question}”"
        else:
            yield f"Questions from {rule} get the first choice, such as “{choice}” to “{question}”"
