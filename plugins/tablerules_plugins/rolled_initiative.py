"""Turn order from a roll of the dice."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules import Audience, Combatant, Counter, Place, Refused, Widget, command, fields, hook
from tablerules_plugins.character_sheet import best_initiative_mod
from tablerules_plugins.counted_order import CountedOrder, Position, Standings
from tablerules_plugins.dice import Notation, parse
from tablerules_plugins.roll_offs import MOST, roll_off

# The character sheet keeps modifiers within this, either way.
_WIDEST_MODIFIER = 100


@dataclass
class State(Standings):
    modifiers: dict[str, int] = field(default_factory=dict)
    """By `Place.key`, as they were when it rolled."""
    roll_offs: dict[str, int] = field(default_factory=dict)


class RolledInitiative(CountedOrder[State]):
    """Turn order from a d20 plus the initiative modifier, highest first. Ties go to the higher
    modifier, then to a roll-off.
    """

    needs = ("character-sheet",)
    option_fields = {"dice": Notation("What is rolled before the modifier.", default="1d20")}

    def take_positions(self, places: list[Place]) -> None:
        dice = parse(self.options["dice"])
        for place in places:
            roll, modifier = dice.roll(self.chance), best_initiative_mod(place.members)
            total = roll.total + modifier
            added = f" {'-' if modifier < 0 else '+'} {abs(modifier)}" if modifier else ""
            self.table.log(
                f"Initiative for {place}: {roll.working}{added} = {total}", kind="rolled"
            )
            self._take_position(place, total)
        self._rank()

    @command(who=fields.Who(), total=fields.Whole("The roll with its modifier.", low=-99, high=999))
    def set(self, who: Combatant, total: int) -> None:
        """Enter a total that was rolled at the real table, in a fight or before it starts."""
        place = self.table.place_of(who)
        self._give_up_position(place)
        self._take_position(place, total)
        self.table.log(f"{place}'s initiative is set to {total}", kind="rolled")
        self._rank()

    @command(who=fields.Who())
    def redraw(self, who: Combatant) -> None:
        """Roll someone's initiative again."""
        self.turns.require_fight()
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        self._give_up_position(self.table.place_of(who))

    @hook
    def order_expired(self) -> None:
        self.state.modifiers.clear()
        self.state.roll_offs.clear()
        super().order_expired()

    @hook
    def widgets(self) -> Iterator[Widget]:
        everyone = Audience.EVERYONE
        for who in self.table.combatants:
            if position := self.position_of(who):
                yield Counter("total", "Initiative", position.count, on=who, audience=everyone)

    def _give_up_position(self, place: Place) -> None:
        """Leave a place with no total, so that it rolls when the round is next planned."""
        for key in (place.key, *place.ids):
            self.state.positions.pop(key, None)
        self.turns.replan(from_the_top=True)

    def _take_position(self, place: Place, total: int) -> None:
        self.state.positions[place.key] = [Position(total, 0, str(total))]
        self.state.modifiers[place.key] = best_initiative_mod(place.members)
        self.state.roll_offs.pop(place.key, None)

    def _rank(self) -> None:
        """Rank everyone who is still where they rolled, with a roll-off for any tie."""
        state = self.state
        rolled = {
            key: held[0] for key, held in state.positions.items() if held and held[0].as_dealt
        }
        places = [place for place in self.table.places(with_defeated=True) if place.key in rolled]

        def score(place: Place) -> tuple[int, int]:
            return rolled[place.key].count, state.modifiers[place.key]

        roll_off(self, places, score, state.roll_offs)
        for place in places:
            total, modifier = score(place)
            edge = modifier + state.roll_offs.get(place.key, 0) / (MOST + 1)
            rolled[place.key].rank = self.rank(total, 0.5 - edge / (2 * _WIDEST_MODIFIER + 2))
