"""The unit that every turn order reduces to."""

from msgspec import Struct

from tablerules.api.combatants import mention


class Slot(Struct, omit_defaults=True, eq=False):
    """One chance to act. In text, `f"{slot}"` names its actors."""

    actors: list[str]
    """Combatant ids. Empty for something that happens to the whole table."""
    label: str = ""
    """Shown beside it, such as a card or a total."""
    count: int | None = None
    """Its place on a numbered scale, if the order has one."""
    kind: str = "turn"
    """A word for programs, such as `turn` or `spell`."""
    part: str = "turn"
    """Tells an actor's slots in one round apart. Each part is played at most once a round."""
    starts_turn: bool = True
    """False for a slot that carries on a turn, so that effects do not tick again."""
    face_down: bool = False
    """Shown to nobody, the GM included, until it is announced."""

    # The rest is the host's record of what has happened to the slot. Rules only read it.
    announcements: int = 0
    """How often it has been announced."""
    begun: bool = False
    out_of_turn: bool = False
    """Put ahead of its planned place by `cut_in` or `queue_next`."""
    extra: bool = False
    """Added by `cut_in` or `queue_next`, and not part of the plan."""

    def __str__(self) -> str:
        return mention(self.actors) if self.actors else self.label
