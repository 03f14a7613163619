"""Who is at the table, and how text refers to them."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, field

# Unicode reserves these two for a program's internal use, and `fields.Text` strips them.
MENTION_START = "\ufdd0"
MENTION_END = "\ufdd1"


class Combatant(Struct, omit_defaults=True, eq=False):
    """One creature or event row. Change it only through `Table.update`.

    In text write `f"{who}"`, never `who.name`: the host then shows each seat the name that it may
    know, and withholds the text from seats that cannot see the combatant.
    """

    id: str
    name: str
    side: str
    pc: bool = False
    group: str | None = None
    hidden: bool = False
    defeated: bool = False
    alias: str | None = None
    """The name that players see in place of `name`."""
    reveal: bool = False
    """Stop hiding when their turn first comes."""
    event: bool = False
    """A row such as a lair, which takes turns but is not a creature."""
    ref: str | None = None
    """Another program's own key for this combatant."""
    stats: dict[str, Any] = field(default_factory=dict)
    """Only those that were given."""

    @property
    def shown_name(self) -> str:
        """The name that players know."""
        return self.alias or self.name

    @property
    def place_key(self) -> str:
        """The `Place.key` of the place that they act in."""
        return f"group:{self.group}" if self.group else self.id

    def __str__(self) -> str:
        return f"{MENTION_START}{self.id}{MENTION_END}"


class Place(Struct, eq=False):
    """One place in the order: a lone combatant, or a group, which outlives any member."""

    key: str
    members: list[Combatant]

    @property
    def ids(self) -> list[str]:
        return [member.id for member in self.members]

    @property
    def name(self) -> str:
        """The GM's name for it. In text write `f"{place}"`."""
        return self.members[0].group or self.members[0].name

    @property
    def hidden(self) -> bool:
        """Whether every member is hidden."""
        return all(member.hidden for member in self.members)

    def __str__(self) -> str:
        return mention(self.ids)


def mention(ids: Iterable[str]) -> str:
    """Refer to several combatants in text. Each seat reads only those that it can see."""
    return f"{MENTION_START}{','.join(ids)}{MENTION_END}"
