"""Each rule's state and randomness, for the length of one command."""

from collections.abc import Callable
from typing import Any, ClassVar, Protocol

from msgspec import Raw, json

from tablerules.api.chance import Chance
from tablerules.api.state import Compartment, GameState


class Remembering(Protocol):
    name: str
    state_type: ClassVar[type | None]
    state_version: ClassVar[int]

    @classmethod
    def migrate(cls, state: dict[str, Any], version: int) -> dict[str, Any]: ...


class Memory:
    """Unpacks a rule's compartment when the rule first asks, so idle rules cost nothing."""

    def __init__(self, game: GameState, seed: str, make_chance: Callable[[str], Chance]) -> None:
        self._compartments = game.compartments
        self._seed = seed
        self._make_chance = make_chance
        self._states: dict[Remembering, Any] = {}
        self._chances: dict[str, Chance] = {}

    def state_of(self, rule: Remembering) -> Any:
        try:
            return self._states[rule]
        except KeyError:
            return self._states.setdefault(rule, self._unpack(rule))

    def chance_of(self, name: str) -> Chance:
        if name not in self._chances:
            compartment = self._compartments.setdefault(name, Compartment())
            compartment.streams_used += 1
            stream = f"{self._seed}:{name}:{compartment.streams_used}"
            self._chances[name] = self._make_chance(stream)
        return self._chances[name]

    def pack(self) -> None:
        """Write the unpacked states back into the game."""
        for rule, state in self._states.items():
            if rule.state_type is not None:
                self._pack(rule, state)

    def release(self) -> list[str]:
        """Drop the unpacked states, and return whose they were."""
        names = [rule.name for rule in self._states]
        self._states.clear()
        return names

    def _pack(self, rule: Remembering, state: Any) -> None:
        compartment = self._compartments.setdefault(rule.name, Compartment())
        data = Raw(json.encode(state))
        if data != compartment.data:
            # State that would not load again must fail this command, not the next one.
            json.decode(data, type=rule.state_type)
            compartment.data = data
        compartment.version = rule.state_version

    def _unpack(self, rule: Remembering) -> Any:
        if rule.state_type is None:
            return None
        compartment = self._compartments.get(rule.name)
        if compartment is None or compartment.data == Compartment().data:
            return rule.state_type()
        data: Raw | bytes = compartment.data
        for version in range(compartment.version, rule.state_version):
            data = json.encode(rule.migrate(json.decode(data), version))
        return json.decode(data, type=rule.state_type)
