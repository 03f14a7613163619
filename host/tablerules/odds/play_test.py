"""A whole play-test, from rulesets and combatants to a report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tablerules.api.errors import CommandError, Refused, RuleFailed, TooLarge
from tablerules.api.seats import GM
from tablerules.engine.catalog import Catalog
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.ruleset import Ruleset
from tablerules.engine.sight import Sight
from tablerules.odds.counts import Batch
from tablerules.odds.differences import biggest_differences
from tablerules.odds.fights import Entry, Fights
from tablerules.odds.findings import gather_findings
from tablerules.odds.margins import BATCHES
from tablerules.odds.measures import measure_combatants, measure_sides
from tablerules.odds.report import Report

# Everyone is set against every foe, so the report grows as the square of this.
MOST_COMBATANTS = 300


@dataclass(frozen=True)
class PlayTest:
    catalog: Catalog
    entries: Sequence[Entry]
    fights: int
    rounds: int
    seed: int
    after_fight: Callable[[], object] = lambda: None

    def run(self, ruleset: Ruleset, against: Ruleset | None = None) -> Report:
        """Return the report, or raise `CommandError` with a sentence for the GM."""
        count_fighters(self.entries)
        report = self._guarded(ruleset)
        if against is not None:
            report.against = other = self._guarded(against)
            if other.ruleset == report.ruleset:
                other.ruleset += " (the other)"
            report.differences = biggest_differences(report, other)
        return report

    def _guarded(self, ruleset: Ruleset) -> Report:
        try:
            return self._report_on(ruleset)
        except RuleCrashed as crash:
            raise RuleFailed(crash.detail) from crash
        except CommandError:
            raise
        except Exception as error:
            raise RuleFailed(RuleCrashed(error).detail) from error

    def _report_on(self, ruleset: Ruleset) -> Report:
        entries = [entry for entry in self.entries if not entry["defeated"]]
        fights = Fights(ruleset, self.catalog, entries, self.seed)
        book = fights.open()
        for reason in book.left_out.values():
            raise Refused(f"{ruleset.name} cannot be play-tested: {reason}")
        combatants, read = book.table.combatants, Sight(GM, book.table.game.combatants).read
        try:
            batches = list(self._play(fights))
            findings = list(gather_findings(fights.open(), batches))
        except CommandError as error:
            error.args = (read(str(error)),)
            raise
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
            assumed=[read(sentence) for sentence in _assumptions(fights)],
            left_out=[*_unplayed(book), *unmeasured],
        )

    def _play(self, fights: Fights) -> Iterator[Batch]:
        for index in range(min(BATCHES, self.fights)):
            fights.new_table()
            batch = Batch(fights.open().table.combatants)
            for _ in range(index, self.fights, BATCHES):
                batch.add_fight(fights.play(self.rounds, batch.tallies))
                self.after_fight()
            yield batch


def count_fighters(entries: Sequence[Entry]) -> int:
    """Return how many would fight, or refuse if that is nobody or too many."""
    number: int = sum(entry["number"] for entry in entries if not entry["defeated"])
    if not number:
        raise Refused("There is nobody to play-test. Add combatants who are not defeated.")
    if number > MOST_COMBATANTS:
        raise TooLarge(f"A play-test takes at most {MOST_COMBATANTS} combatants, not {number}.")
    return number


def _assumptions(fights: Fights) -> Iterator[str]:
    yield "Every fight is the first of a game session, and nobody joins, leaves or falls."
    for (rule, _), answer in sorted(fights.answers.items()):
        how = "a choice at random" if answer.choice is None else "its first choice"
        taken = "" if answer.choice is None else f", it is “{answer.choice}”"
        example = f"To “{answer.question}”{taken}." if taken else f"One is “{answer.question}”"
        yield f"A question from {rule} is answered with {how}. {example}"


def _unplayed(book: Rulebook) -> Iterator[str]:
    yield "Questions that do not stop the table go unanswered."
    theirs = [name for name, (command, _) in book.commands.items() if "player" in command.roles]
    if theirs:
        yield f"When players would use their commands is not guessed at: {', '.join(theirs)}."
