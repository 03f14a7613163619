"""What the rules have to show at one moment, gathered once and checked."""

from collections import defaultdict
from typing import Any

from msgspec import Raw, Struct, json

from tablerules.api.combatants import MENTION_START, Combatant
from tablerules.api.prompts import Prompt
from tablerules.api.slots import Slot
from tablerules.api.widgets import Audience, Widget
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.ids import Ids
from tablerules.engine.rulebook import Rulebook

Holder = Combatant | Slot | None

_MENTION_MARK = MENTION_START.encode()
_encode = json.Encoder().encode


class Shown(Struct):
    on: Holder
    key: str
    audience: Audience
    encoded: Raw
    """Ready for any seat in the audience, unless the widget mentions someone."""
    mentioning: dict[str, Any] | None
    """The body of a widget that does, which each seat must read for itself."""


class Showing:
    """A rule that cannot show itself is listed in `failures`, and takes no other rule with it."""

    def __init__(self, book: Rulebook, ids: Ids) -> None:
        self.widgets: dict[Holder, list[Shown]] = defaultdict(list)
        self.prompts: list[tuple[str, Prompt]] = []
        self.failures: list[RuleCrashed] = []
        for rule, widgets in book.implementers("widgets"):
            try:
                for shown in [_prepare(widget, rule.name) for widget in widgets() or ()]:
                    self.widgets[shown.on].append(shown)
            except Exception as error:
                self.failures.append(RuleCrashed(error))
        for rule, prompts in book.implementers("prompts"):
            try:
                asked = [_check(prompt) for prompt in prompts() or ()]
                self.prompts += [(ids.prompt(book.table.game, rule.name, p), p) for p in asked]
            except Exception as error:
                self.failures.append(RuleCrashed(error))


def _prepare(widget: Widget, rule: str) -> Shown:
    if not isinstance(widget.on, Holder):
        raise TypeError(f"a widget's `on` is a Combatant, a Slot or None, not {widget.on!r}")
    if not isinstance(widget.audience, Audience):
        raise TypeError(f"a widget's `audience` is an Audience, not {widget.audience!r}")
    key, body = widget.body(rule)
    encoded = _encode(body)
    mentioning = body if _MENTION_MARK in encoded else None
    return Shown(widget.on, f"{rule}.{key}", widget.audience, Raw(encoded), mentioning)


def _check(prompt: Prompt) -> Prompt:
    if not isinstance(prompt.who, Combatant | None):
        raise TypeError(f"a prompt's `who` is a Combatant, not {prompt.who!r}")
    _encode([prompt.text, *((choice.value, choice.label) for choice in prompt.choices)])
    return prompt
