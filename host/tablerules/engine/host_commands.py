"""The host's own commands on the game. They are declared and admitted just as a rule's are."""

from collections.abc import Callable
from typing import Any

from marshmallow.fields import Raw

from tablerules.api import fields
from tablerules.api.combatants import Combatant
from tablerules.api.commands import command, commands_of, player_command
from tablerules.api.errors import Forbidden, Malformed, Refused, TooLate, did_you_mean
from tablerules.api.slots import Slot
from tablerules.api.widgets import Audience
from tablerules.engine import flow, roster
from tablerules.engine.entries import (
    MOST_COMBATANTS,
    change_fields,
    entries_field,
    entry_fields,
    with_checked_stats,
)
from tablerules.engine.ids import Ids
from tablerules.engine.rulebook import Rulebook
from tablerules.engine.sight import Sight


class _OneOrMany(fields.ListOf):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        return super()._deserialize(value if isinstance(value, list) else [value], *args, **kwargs)


class HostCommands:
    """The handlers, for the length of one command."""

    def __init__(self, book: Rulebook, ids: Ids, new_id: Callable[[], str]) -> None:
        self.book = book
        self.table = book.table
        self.turns = book.table.turns
        self.ids = ids
        self.new_id = new_id

    @command(**entry_fields())
    def add(self, **entry: Any) -> dict[str, Any]:
        """Add a combatant, or several with numbered names."""
        (batch,) = roster.add(
            self.table, [with_checked_stats(entry, self.book.catalog)], self.new_id
        )
        return {"ids": [who.id for who in batch]}

    @command(combatants=entries_field("What `add` takes, for each."))
    def add_many(self, combatants: list[dict[str, Any]]) -> dict[str, Any]:
        """Add a party or an encounter. A player character who is already here is updated."""
        return {"ids": [who.id for batch in self.bring_in(combatants) for who in batch]}

    def bring_in(self, entries: list[dict[str, Any]]) -> list[list[Combatant]]:
        """Return the combatants that each entry made or, for a returning character, updated."""
        party = {(c.name.casefold(), c.side): c for c in self.table.combatants if c.pc}
        checked = [with_checked_stats(entry, self.book.catalog) for entry in entries]
        returning = {}
        for index, entry in enumerate(checked):
            who = party.get((entry["name"].casefold(), entry["side"]))
            if who is not None and entry["number"] == 1:
                self.table.update(who, stats=entry["stats"])
                returning[index] = [who]
        new = [entry for index, entry in enumerate(checked) if index not in returning]
        added = iter(roster.add(self.table, new, self.new_id))
        return [returning.get(index) or next(added) for index in range(len(checked))]

    @command(who=fields.Who(), **change_fields())
    def edit(self, who: Combatant, **changes: Any) -> None:
        """Change a combatant's fields or stats."""
        self.table.update(who, **with_checked_stats(changes, self.book.catalog))

    @command(who=_OneOrMany("One or a list.", fields.Who(), most=MOST_COMBATANTS))
    def remove(self, who: list[Combatant]) -> None:
        """Take combatants off the table."""
        roster.remove(self.table, who)

    @command()
    def start(self) -> None:
        """Start a fight."""
        fight = self.table.game.fight
        if fight is not None and not fight.unconfirmed:
            raise Refused("A fight is already on.")
        if all(who.defeated for who in self.table.combatants):
            raise Refused("There is nobody to fight. Add combatants first.")
        flow.start_fight(self.table)

    @command()
    def end(self) -> None:
        """End the fight. Combatants stay until they are removed."""
        flow.end_fight(self.table)

    @player_command()
    def next(self) -> None:
        """End this slot and go to the following one."""
        self._require_own_turn()
        if (slot := self.turns.current) is not None:
            # A player who shares the slot with other players ends only their own turn.
            own = self.table.get(self.table.seat.combatant)
            shared = any(self.table[a].pc and self.table[a] is not own for a in slot.actors)
            self.turns.end_slot(only=own if shared else None)
        elif flow.blocking_prompt(self.book):
            raise Refused("The table is waiting for the answer to a question.")
        elif all(who.defeated for who in self.table.combatants):
            raise Refused("Nobody is left to act. Add combatants or end the fight.")
        else:
            self.turns.end_round()

    @player_command()
    def begin(self) -> None:
        """Let the announced combatant start to act."""
        self._require_own_turn()
        if self.turns.current is None or self.turns.current.begun:
            raise TooLate("No turn is waiting to begin.")
        self.turns.begin()

    @command(who=fields.Who())
    def jump(self, who: Combatant) -> None:
        """Give someone the turn now. Those passed over keep theirs."""
        current = self.turns.require_fight().current
        if who.defeated:
            raise Refused(f"{who} is defeated.")
        if current is not None and who.id in current.actors:
            raise Refused(f"It is already {who}'s turn.")
        if current is None and flow.blocking_prompt(self.book):
            raise Refused("The table is waiting for the answer to a question.")
        if current is not None and current.begun:
            self.turns.end_slot()
        # Someone who has had their turn gets no second one's worth of effects.
        slot = self.turns.next_slot_of(who) or Slot([who.id], "Extra turn", starts_turn=False)
        self.table.log(f"The GM gives the turn to {who}", kind="jumped")
        self.turns.cut_in(slot)

    @player_command(
        prompt=fields.Text("The prompt's `id`."),
        choice=Raw(**fields.described("The `value` of one of its choices.")),
    )
    def answer(self, prompt: str, choice: object) -> None:
        """Answer a question that a rule has asked."""
        game = self.table.game
        sight = Sight(self.table.seat, game.combatants)
        for name, asked in flow.open_prompts(self.book):
            rule = self.book.rules[name]
            if self.ids.prompt(game, rule.name, asked) == prompt:
                if not sight.controls(asked.who):
                    raise Forbidden("That question is not yours to answer.")
                for offered in asked.choices:
                    if str(offered.value) == str(choice) and sight.read_or(offered.label, None):
                        offered.then()
                        return
                raise Malformed("That is not one of the choices.")
        raise TooLate("That question is no longer open.")

    @command()
    def new_session(self) -> None:
        """Start a new game session, which refills what lasts for one."""
        flow.start_session(self.table)

    @command(rule=fields.Text("The rule's name."))
    def suspend(self, rule: str) -> None:
        """Stop a rule, and the rules that need it, keeping their state."""
        if rule not in self.book.rules:
            raise Refused(f"No rule `{rule}` is running{did_you_mean(rule, self.book.rules)}")
        self.table.game.suspended.append(rule)
        self.table.log(f"The rule {rule} is suspended", kind="rules-changed", to=Audience.GM)

    @command(rule=fields.Text("The rule's name."))
    def resume(self, rule: str) -> None:
        """Let a suspended rule run again."""
        if rule not in self.table.game.suspended:
            raise Refused(f"No rule `{rule}` is suspended.")
        self.table.game.suspended.remove(rule)
        self.table.log(f"The rule {rule} runs again", kind="rules-changed", to=Audience.GM)

    def _require_own_turn(self) -> None:
        current, seat = self.turns.require_fight().current, self.table.seat
        if not seat.is_gm and (current is None or seat.combatant not in current.actors):
            raise Forbidden("It is not your turn.")


HOST_COMMANDS = {declared.verb: declared for declared in commands_of(HostCommands)}
