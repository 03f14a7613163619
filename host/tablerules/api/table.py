"""The table as a rule sees it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import structs

from tablerules.api.combatants import Combatant, Place
from tablerules.api.hooks import HostHooks
from tablerules.api.memory import Memory
from tablerules.api.seats import Seat
from tablerules.api.state import GameState
from tablerules.api.turns import Turns
from tablerules.api.widgets import Audience

T = TypeVar("T")


class Table:
    """The roster, the log and the other rules. `turns` is the fight."""

    # The host points these at a working copy before each command. They are not for rules.
    game: GameState
    memory: Memory
    seat: Seat
    write_log: Callable[[str, str, Audience | Combatant], None]

    def __init__(self, callers: object, rules: dict[str, Any]) -> None:
        self.host_hooks = cast("HostHooks", callers)
        self._rules = rules
        self.turns = Turns(self)

    @property
    def by_gm(self) -> bool:
        """Whether the GM sent the command that is running."""
        return self.seat.is_gm

    @property
    def combatants(self) -> list[Combatant]:
        """Everyone, in the order they were added, hidden and defeated included."""
        return list(self.game.combatants.values())

    def __getitem__(self, combatant_id: str) -> Combatant:
        return self.game.combatants[combatant_id]

    def get(self, combatant_id: str | None) -> Combatant | None:
        """Return a combatant by id, or None if they have left."""
        return self.game.combatants.get(combatant_id or "")

    def places(self, *, with_defeated: bool = False) -> list[Place]:
        """Return one place for each lone combatant and each group, in roster order."""
        places: dict[str, Place] = {}
        for who in self.game.combatants.values():
            if with_defeated or not who.defeated:
                key = who.place_key
                if key in places:
                    places[key].members.append(who)
                else:
                    places[key] = Place(key, [who])
        return list(places.values())

    def place_of(self, who: Combatant) -> Place:
        """Return the place of `who`: themselves, and the undefeated members of their group."""
        key = who.place_key
        allies = [c for c in self.combatants if c.place_key == key and (c is who or not c.defeated)]
        return Place(key, allies)

    def update(self, who: Combatant, **changes: Any) -> None:
        """Change host fields, such as `defeated=True`. `stats` are merged; None removes one."""
        before = structs.replace(who)
        if "stats" in changes:
            merged = who.stats | changes["stats"]
            changes["stats"] = {name: value for name, value in merged.items() if value is not None}
        for name, value in changes.items():
            setattr(who, name, value)
        if structs.astuple(who) == structs.astuple(before):
            return
        if who.defeated != before.defeated:
            state = "is defeated" if who.defeated else "is back in the fight"
            self.log(f"{who} {state}", kind="defeated" if who.defeated else "revived")
        if before.hidden and not who.hidden:
            self.log(f"{who} appears", kind="revealed")
        self.turns.replan()
        self.host_hooks.combatant_changed(who=who, before=before)

    def log(
        self, text: str, *, kind: str = "note", to: Audience | Combatant = Audience.EVERYONE
    ) -> None:
        """Add a line to the log, for everyone, for the GM, or for one player and the GM.

        A line that mentions a hidden combatant is kept from those who cannot see them.
        """
        self.write_log(text, kind, to)

    def rule(self, kind: type[T]) -> T | None:
        """Return the running rule of this class (or runtime-checkable protocol), if any."""
        return next((rule for rule in self._rules.values() if isinstance(rule, kind)), None)

    def need(self, kind: type[T]) -> T:
        """Return a rule that yours `needs`, and that is therefore running."""
        found = self.rule(kind)
        if found is None:
            raise LookupError(f"{kind.__name__} is not running; name it in `needs`")
        return found

    def hooks(self, specs: type[T]) -> T:
        """Return a caller for the hooks that your rule offers. Pass arguments by name."""
        return cast("T", self.host_hooks)
