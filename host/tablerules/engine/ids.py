"""Opaque ids: keyed hashes, which show no sequence and need no counter."""

from hashlib import blake2b

from tablerules.api.prompts import Prompt
from tablerules.api.seats import GM, Seat
from tablerules.api.state import GameState
from tablerules.engine.sight import Sight


class Ids:
    def __init__(self, seed: str) -> None:
        self._keyed = blake2b(f"ids:{seed}:".encode(), digest_size=6)

    def combatant(self, rev: int, index: int) -> str:
        # Made from `rev`, which undo never repeats, so an old token cannot gain a new combatant.
        return self._make("c", f"{rev}:{index}")

    def slot(self, game: GameState, actor: str, part: str) -> str:
        return self._make("s", f"{_round_of(game)}:{actor}:{part}")

    def moment(self, game: GameState) -> str | None:
        """Return `turn.at`, or None if no slot is current."""
        if game.fight is None or game.fight.current is None:
            return None
        return self._make("a", f"{_round_of(game)}:{game.fight.moment}")

    def prompt(self, game: GameState, rule: str, prompt: Prompt) -> str:
        # An answer to choices that have since changed must not land on another choice. Those
        # that the player cannot see are left out, or the id would tell of them.
        who = prompt.who
        sight = Sight(Seat("player", who.id) if who else GM, game.combatants)
        choices = [
            (choice.value, label)
            for choice in prompt.choices
            if (label := sight.read_or(choice.label, None))
        ]
        return self._make("p", f"{_round_of(game)}:{rule}:{prompt.key}:{prompt.who}:{choices}")

    def _make(self, prefix: str, text: str) -> str:
        hasher = self._keyed.copy()
        hasher.update(f"{prefix}:{text}".encode())
        return prefix + hasher.hexdigest()


def _round_of(game: GameState) -> str:
    return f"{game.era.fights_ended}:{game.fight and game.fight.round}"
