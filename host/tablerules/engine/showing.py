"""What the rules have to show at one moment, gathered once and checked."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, cast

from msgspec import Raw, Struct, json

from tablerules.api.combatants import MENTION_START, Combatant
from tablerules.api.prompts import Prompt
from tablerules.api.slots import Slot
from tablerules.api.state import Compartment, Fight, GameState
from tablerules.api.table import Table
from tablerules.api.widgets import Audience, Widget
from tablerules.engine.failures import RuleCrashed
from tablerules.engine.ids import Ids
from tablerules.engine.memo import Memo
from tablerules.engine.rulebook import Rulebook

Holder = str | Slot | None
"""A combatant's id, a slot, or None for the table."""

_PLACES = (Combatant, Slot, type(None))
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


class _Gathered(Struct):
    """One rule's widgets, and the states that it read to make them."""

    widgets: list[Shown]
    read: dict[str, Compartment | None]


class _WatchedGame:
    """Stands in for the game while a rule shows itself, to learn if it looks at the fight."""

    def __init__(self, game: GameState) -> None:
        self._game = game
        self.combatants = game.combatants
        self.fight_was_read = False

    @property
    def fight(self) -> Fight | None:
        self.fight_was_read = True
        return self._game.fight

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)


class Showing:
    """A rule that cannot show itself is listed in `failures`, and takes no other rule with it."""

    def __init__(self, book: Rulebook, ids: Ids, memo: Memo) -> None:
        self.widgets: dict[Holder, list[Shown]] = defaultdict(list)
        self.prompts: list[tuple[str, Prompt]] = []
        self.failures: list[RuleCrashed] = []
        for rule, widgets in book.implementers("widgets"):
            try:
                for shown in _gather(book.table, rule.name, widgets, memo):
                    self.widgets[shown.on].append(shown)
            except Exception as error:
                self.failures.append(RuleCrashed(error))
        for rule, prompts in book.implementers("prompts"):
            try:
                asked = [_check(prompt) for prompt in prompts() or ()]
                self.prompts += [(ids.prompt(book.table.game, rule.name, p), p) for p in asked]
            except Exception as error:
                self.failures.append(RuleCrashed(error))


def _gather(
    table: Table, rule: str, widgets: Callable[[], Iterable[Widget] | None], memo: Memo
) -> list[Shown]:
    """Ask a rule for its widgets, unless nothing that it read last time has changed."""
    game, states = table.game, table.game.compartments
    kept: _Gathered | None = memo.inherited.pop(rule, None)
    if kept is None or any(states.get(name) != state for name, state in kept.read.items()):
        watched = _WatchedGame(game)
        table.game = cast("GameState", watched)
        try:
            shown = [_prepare(widget, rule) for widget in widgets() or ()]
        finally:
            table.game, read = game, table.memory.release()
        if watched.fight_was_read:
            return shown
        kept = _Gathered(shown, {name: states.get(name) for name in read})
    memo.made[rule] = kept
    return kept.widgets


def _prepare(widget: Widget, rule: str) -> Shown:
    on = widget.on
    if not isinstance(on, _PLACES):
        raise TypeError(f"a widget's `on` is a Combatant, a Slot or None, not {on!r}")
    if not isinstance(widget.audience, Audience):
        raise TypeError(f"a widget's `audience` is an Audience, not {widget.audience!r}")
    key, body = widget.body(rule)
    encoded = _encode(body)
    mentioning = body if _MENTION_MARK in encoded else None
    holder = on.id if isinstance(on, Combatant) else on
    return Shown(holder, f"{rule}.{key}", widget.audience, Raw(encoded), mentioning)


def _check(prompt: Prompt) -> Prompt:
    if not isinstance(prompt.who, Combatant | None):
        raise TypeError(f"a prompt's `who` is a Combatant, not {prompt.who!r}")
    _encode([prompt.text, *((choice.value, choice.label) for choice in prompt.choices)])
    return prompt
