"""The base class of every rule."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar, get_args

from marshmallow.fields import Field

from tablerules.api.chance import Chance
from tablerules.api.table import Table

API_VERSION = 1

StateT = TypeVar("StateT")


class Rule(Generic[StateT]):
    """A house rule, named by an entry point in the group `tablerules.rules`.

    Subclass `Rule[State]`, where `State` is a dataclass of JSON values that all have defaults, or
    `Rule[None]`. The first paragraph of the docstring tells GMs what the rule does. A rule does no
    I/O, reads no clock, and keeps nothing of a game outside `self.state`.
    """

    api_version: ClassVar[int] = 1
    """The version of this API that the rule was written for."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Rules, or things that rules provide, that must be on too."""
    provides: ClassVar[tuple[str, ...]] = ()
    """Words, besides its own name, by which other rules can need or find this one."""
    option_fields: ClassVar[Mapping[str, Field[Any]]] = {}
    """What a ruleset may set, by name. The values are in `self.options`."""
    stat_fields: ClassVar[Mapping[str, Field[Any]]] = {}
    """Stats that combatants may have. Only the given ones are in `Combatant.stats`."""
    hookspecs: ClassVar[type | None] = None
    """A class of `@hookspec` methods that this rule offers to others."""
    state_version: ClassVar[int] = 1
    """Raise it when saved state needs `migrate`."""
    state_type: ClassVar[type | None] = None

    def __init_subclass__(cls) -> None:
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and argument is not type(None):
                    cls.state_type = argument

    def __init__(self, name: str, table: Table, options: Mapping[str, Any]) -> None:
        self.name = name
        self.table = table
        self.turns = table.turns
        self.options = options

    @property
    def state(self) -> StateT:
        """What the rule remembers. It is saved with every command, and undo restores it."""
        state: StateT = self.table.memory.state_of(self)
        return state

    @property
    def chance(self) -> Chance:
        """The rule's own stream of randomness."""
        return self.table.memory.chance_of(self.name)

    @classmethod
    def needs_with(cls, options: Mapping[str, Any]) -> tuple[str, ...]:
        """Return what the rule needs under these options, if that is more than `needs`."""
        return cls.needs

    @classmethod
    def complete_stats(cls, stats: Mapping[str, Any]) -> dict[str, Any]:
        """Return the stats that the rule works out from the given ones, to show to the GM."""
        return {}

    @classmethod
    def migrate(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn saved state of `version` into that of `version + 1`."""
        raise NotImplementedError(f"no migration from state version {version}")
