"""The saved game: the one document that a command changes and undo restores."""

from msgspec import Raw, Struct, field

from tablerules.api.combatants import Combatant
from tablerules.api.slots import Slot


class Fight(Struct, omit_defaults=True):
    round: int = 1
    finished: list[Slot] = field(default_factory=list)
    current: Slot | None = None
    upcoming: list[Slot] = field(default_factory=list)
    moment: str = ""
    """Tells the current announcement from every other in this fight."""
    window: float | None = None
    """Seconds until the announced slot begins by itself."""
    open_turns: list[str] = field(default_factory=list)
    """Combatants whose turn has started and not yet ended."""
    missed: list[str] = field(default_factory=list)
    """Combatants who arrived after their place in this round had passed."""
    needs_plan: bool = False
    from_the_top: bool = False
    put_back: list[str] = field(default_factory=list)
    """Combatants whose turn started and was then put back. It does not start a second time."""
    round_over: bool = False
    unconfirmed: bool = False
    """Opened by loading a file, and nobody has finished a slot: `start` may open it again."""


class Era(Struct):
    """Counts of what has begun or run out, from which a returning rule learns what it missed."""

    session: int = 1
    fights_ended: int = 0
    orders_expired: int = 0


class Compartment(Struct, omit_defaults=True):
    """One rule's part of the game, kept untouched while the rule is not running."""

    version: int = 1
    data: Raw = Raw(b"{}")
    streams_used: int = 0
    left_in: Era | None = None


class GameState(Struct, omit_defaults=True):
    ruleset: str
    """The key of the ruleset, which is stored once and not in every snapshot."""
    suspended: list[str] = field(default_factory=list)
    running: list[str] = field(default_factory=list)
    """The rules that have seen everything up to this state."""
    running_under: str = ""
    """The key of the ruleset under which they saw it."""
    era: Era = field(default_factory=Era)
    combatants: dict[str, Combatant] = field(default_factory=dict)
    fight: Fight | None = None
    compartments: dict[str, Compartment] = field(default_factory=dict)
