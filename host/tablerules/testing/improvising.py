"""An evening of made-up play that uses a rule's commands, buttons and prompts."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from marshmallow import ValidationError

from tablerules.api.errors import CommandError, RuleFailed
from tablerules.engine.json_schema import json_schema
from tablerules.testing.guessing import Guesser, strings_in
from tablerules.testing.sitting import GM, PLAYERS, Moment, Move, Sitting, View, widgets_in

Examples = Mapping[str, Sequence[Mapping[str, Any]]]

TELLTALE = "Telltale"
"""Is in every name that only the GM should read."""
_TRIES = 12
_LONGEST_ROUND = 300


class Improviser:
    """Plays two fights, with what happens in real ones, and keeps each moment and refusal."""

    def __init__(self, sitting: Sitting, rule: str, examples: Examples, seed: int) -> None:
        self.sitting = sitting
        self.moments: list[Moment] = []
        self.refusals: list[tuple[Move, str]] = []
        self.latest: Move | None = None
        self._rule = rule
        self._examples = examples
        self._random = Random(seed)
        book = sitting.table.live.views.book
        self._schemas = {
            name: json_schema(declared.schema.fields)
            for name, (declared, _) in book.commands.items()
        }
        self.unused = {name for name in self._schemas if name.startswith(f"{rule}.")}
        self._own = sorted(self.unused)
        self._for_players = {name for name, (c, _) in book.commands.items() if "player" in c.roles}
        self._stats = {n: f for each in book.rules.values() for n, f in each.stat_fields.items()}
        self._stat_schemas = json_schema(self._stats)["properties"]

    def play(self) -> None:
        for name in PLAYERS:
            if not self._add(name, side="party"):
                raise AssertionError(f"a player cannot join: {self.refusals[-1][1]}")
        self._add("Goblin", number=2, group="Goblins")
        self._gm("add", name="Wolf")
        self._add(f"{TELLTALE} witch", alias="Old woman")
        self._add(f"{TELLTALE} ghost", hidden=True)
        self._use_rule()
        self._start()
        self._play_round(busy=True)
        self._add("Bear")
        self._carry_on()
        self._add(f"{TELLTALE} rat", number=2, group=f"{TELLTALE} rats", hidden=True)
        self._gm("edit", who="Goblin 1", defeated=True)
        self._carry_on()
        self._gm("remove", who="Wolf")
        self._gm("jump", who=PLAYERS[0])
        self._gm("suspend", rule=self._rule)
        self._gm("remove", who="Goblin 2")
        self._add("Boar")
        self._carry_on()
        self._gm("resume", rule=self._rule)
        self._use_rule()
        self._play_round(busy=False)
        self._gm("end")
        self._gm("new-session")
        self._start()
        for _ in range(3):
            self._use_rule()
            self._carry_on()

    def _start(self) -> None:
        self._keep_someone_standing()
        self._gm("start")

    def _keep_someone_standing(self) -> None:
        if all(who["defeated"] for who in self._view(GM)["combatants"]):
            self._gm("edit", who=PLAYERS[0], defeated=False)

    def _play_round(self, *, busy: bool) -> None:
        this_round = self._view(GM)["round"]
        for step in range(_LONGEST_ROUND):
            if self._view(GM)["round"] != this_round:
                return
            # The rule's commands may add turns without end, so they stop after a while.
            if busy and step < 10:
                self._use_rule()
            self._carry_on()
        raise AssertionError(f"round {this_round} never ends")

    def _carry_on(self) -> None:
        """Answer a prompt if there is one, as a player if it is theirs, and else press Next."""
        for seat in (*PLAYERS, GM):
            for prompt in self._view(seat)["prompts"]:
                choice = self._random.choice(prompt["choices"])["value"]
                self._try(Move(seat, "answer", {"prompt": prompt["id"], "choice": choice}))
                if self._view(GM)["turn"] is None:
                    return
                break
        self._keep_someone_standing()
        if not self._gm("next"):
            # The rule may be waiting for one of its own commands.
            self._use_rule()

    def _use_rule(self) -> None:
        """Try each command that has not worked yet, and then anything that the rule offers."""
        for command in self._random.sample(sorted(self.unused), len(self.unused)):
            any(self._try(self._make_up(command)) for _ in range(_TRIES))
        seat = self._random.choice([GM, *PLAYERS])
        moves = [*self._offers(seat), *map(self._make_up, self._own)]
        any(map(self._try, self._random.sample(moves, min(len(moves), 3))))

    def _make_up(self, command: str) -> Move:
        seat = self._random.choice([GM, *PLAYERS]) if command in self._for_players else GM
        offered = [move for move in self._offers(seat) if move.command == command]
        given = self._examples.get(command.partition(".")[2], ())
        if given and self._random.random() < 0.7:
            return self._complete(seat, command, self._random.choice(given))
        if offered and self._random.random() < 0.7:
            return self._random.choice(offered)
        return self._complete(seat, command, {})

    def _offers(self, seat: str) -> Iterator[Move]:
        """Yield a move for each of the rule's buttons and card actions that a seat is shown."""
        for on, key, widget in widgets_in(self._view(seat)):
            if not key.startswith(f"{self._rule}."):
                continue
            if widget["type"] == "button" and widget["enabled"]:
                yield self._complete(seat, widget["value"]["do"], widget["value"]["args"])
            cards = widget["value"] if isinstance(widget["value"], list) else [widget["value"]]
            for action in widget.get("actions", ()):
                if len(cards) >= (pick := action["pick"]):
                    picked = self._random.sample(cards, pick)
                    ids = [card["id"] if isinstance(card, dict) else card for card in picked]
                    args = {action["argument"]: ids if pick > 1 else ids[0]}
                    yield self._complete(seat, action["do"], args | ({"who": on} if on else {}))

    def _complete(self, seat: str, command: str, args: Mapping[str, Any]) -> Move:
        if command not in self._schemas:
            raise AssertionError(f"a widget sends `{command}`, which is not a command")
        view = self._view(seat)
        ids = [who["id"] for who in view["combatants"]]
        guessed = Guesser(self._random, ids, self._words(view)).value(self._schemas[command])
        if seat != GM:
            guessed.pop("who", None)
        elif "who" in guessed and view["turn"] and self._random.random() < 0.4:
            guessed["who"] = self._random.choice(view["turn"]["actors"] or ids)
        return Move(seat, command, guessed | dict(args))

    def _words(self, view: View) -> list[str]:
        """Return what a command might take from the rule's widgets, save the GM's secret names."""
        ids = {who["id"] for who in view["combatants"]}
        values = [
            widget["value"]
            for _, key, widget in widgets_in(view)
            if key.startswith(f"{self._rule}.") and widget["type"] != "button"
        ]
        return [word for word in strings_in(values) if word not in ids and TELLTALE not in word]

    def _add(self, name: str, **fields: Any) -> bool:
        stats = {}
        for stat, schema in self._stat_schemas.items():
            guess = Guesser(self._random).value(schema)
            try:
                self._stats[stat].deserialize(guess)
            except ValidationError:
                continue
            if self._random.random() < 0.8:
                stats[stat] = guess
        return self._gm("add", name=name, stats=stats, **fields)

    def _gm(self, command: str, /, **args: Any) -> bool:
        return self._try(Move(GM, command, args))

    def _try(self, move: Move) -> bool:
        self.latest = move
        try:
            result = self.sitting.send(move)
        except RuleFailed:
            raise
        except CommandError as refusal:
            self.refusals.append((move, str(refusal)))
            return False
        self.unused.discard(move.command)
        self.moments.append(self.sitting.look(move, result))
        return True

    def _view(self, seat: str) -> View:
        return self.moments[-1].views[seat]
