"""Questions that a rule puts to a player or the GM."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from tablerules.api.combatants import Combatant


class Choice(Struct):
    """One answer. A seat is not offered a label that mentions someone it cannot see."""

    value: str | int
    label: str
    then: Callable[[], object]
    """Called if this is the answer."""


class Prompt(Struct):
    """An open question, seen by the GM and by the player of `who`. Either may answer it."""

    key: str
    """Tells this rule's questions to one combatant apart."""
    text: str
    choices: list[Choice]
    who: Combatant | None = None
    """None for a question to the GM alone."""
    blocks: bool = True
    """No further slot is announced until it is answered."""
    in_play_test: Literal["first", "random"] = "first"
    """Which choice a play-test takes. Use `random` if the first is no likelier than the others."""
