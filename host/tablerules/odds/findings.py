"""Asking the rules what they found, and giving their figures margins."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from tablerules.api.findings import Finding, Tally
from tablerules.api.seats import GM
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.sight import Sight
from tablerules.odds.counts import Batch
from tablerules.odds.fights import opt_in
from tablerules.odds.margins import estimate
from tablerules.odds.report import Reading, RuleFinding


def gather_findings(book: Rulebook, batches: Sequence[Batch]) -> Iterator[RuleFinding]:
    read = Sight(GM, book.table.game.combatants).read
    for rule, hook in book.implementers("findings"):
        yield from _findings_of(rule.name, opt_in(hook, "tally", "rounds"), batches, read)


def _findings_of(
    rule: str,
    hook: Callable[[Tally, int], Sequence[Finding] | None],
    batches: Sequence[Batch],
    read: Callable[[str], str],
) -> Iterator[RuleFinding]:
    def ask(some: Sequence[Batch]) -> list[Finding]:
        tally: Tally = Counter()
        for batch in some:
            tally.update(batch.tallies.get(rule, ()))
        return list(hook(tally, sum(batch.rounds for batch in some)) or ())

    found = ask(batches)
    if not any(rule in batch.tallies for batch in batches):
        # A rule that counts nothing has calculated its figures, and they have no error.
        reruns = [_values(found)] * 2
    elif len(batches) > 1:
        reruns = [_values(ask([b for b in batches if b is not left])) for left in batches]
    else:
        reruns = []
    for finding in found:
        readings = []
        for figure in finding.figures:
            key = finding.title, figure.label, figure.series
            samples = figure.samples if finding.unit == "share" else None
            value = estimate(figure.value, [rerun.get(key, 0) for rerun in reruns], samples)
            readings.append(Reading(read(figure.label), read(figure.series), value))
        title, text = read(finding.title), read(finding.text)
        yield RuleFinding(rule, title, text, finding.unit, finding.chart, readings)


def _values(findings: list[Finding]) -> dict[tuple[str, str, str], float]:
    return {
        (finding.title, figure.label, figure.series): figure.value
        for finding in findings
        for figure in finding.figures
    }
