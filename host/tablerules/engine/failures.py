"""Finding out which rule raised."""

import logging
import traceback
from collections.abc import Sequence

from tablerules.api.errors import RuleFailed
from tablerules.api.rule import Rule

logger = logging.getLogger(__name__)


class RuleCrashed(RuleFailed):
    """An unexpected exception. `detail` may hold secrets, so only the GM is shown it."""

    def __init__(self, error: BaseException, suspects: Sequence[str] = ()) -> None:
        logger.debug("A rule failed", exc_info=error)
        self.rule, place = _blame(error)
        if self.rule is None and len(suspects) == 1:
            self.rule = suspects[0]
        among = f" ({', '.join(f'`{name}`' for name in suspects)})" if suspects else ""
        culprit = f"The rule `{self.rule}`" if self.rule else f"One of the rules{among}"
        self.detail = f"{culprit} failed{place}: {type(error).__name__}: {str(error)[:300]}"
        super().__init__(f"{culprit} failed, so nothing was changed. The GM can suspend it.")


def _blame(error: BaseException) -> tuple[str | None, str]:
    """Return the innermost rule on the stack, running or being served by the host, and where."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if isinstance(rule := frame.f_locals.get("self"), Rule):
            return rule.name, f" in {frame.f_code.co_name}, line {line}"
        if isinstance(rule := frame.f_locals.get("rule"), Rule):
            return rule.name, ""
    return None, ""
