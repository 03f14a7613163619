"""The course of a fight: rounds open, slots are announced, and the table waits for a command."""

from collections.abc import Iterator

from tablerules.api.prompts import Prompt
from tablerules.api.slots import Slot
from tablerules.api.state import Fight
from tablerules.api.table import Table
from tablerules.engine.planning import plan
from tablerules.engine.rulebook import Rulebook

MOST_STEPS = 20_000
SESSION_STARTED = "session-started"


def start_fight(table: Table) -> Fight:
    fight = table.game.fight = Fight()
    table.log("The fight begins", kind="fight-started")
    table.host_hooks.fight_started()
    _open_round(table, fight)
    return fight


def end_fight(table: Table) -> None:
    table.turns.end_round()
    for carried in table.turns.require_fight().open_turns:
        table.host_hooks.turn_ended(who=table[carried])
    table.game.fight = None
    table.game.era.fights_ended += 1
    table.log("The fight is over", kind="fight-ended")
    table.host_hooks.fight_ended()
    _expire_order(table)


def start_session(table: Table) -> None:
    table.game.era.session += 1
    table.log(f"Game session {table.game.era.session} begins", kind=SESSION_STARTED)
    table.host_hooks.session_started()


def settle(book: Rulebook, *, within_round: bool = False) -> tuple[str, Prompt] | None:
    """Move the fight on until it needs somebody: an actor, an answer or the GM.

    With `within_round`, stop as well when the round is over. Return the question, if it is
    one, that the fight now waits on.
    """
    table = book.table
    for _ in range(MOST_STEPS):
        fight = table.game.fight
        if fight is None or (fight.round_over and within_round):
            return None
        if fight.round_over:
            turn_round(table, fight)
        elif fight.needs_plan:
            plan(table, fight)
        elif fight.current is not None:
            return None
        elif question := blocking_prompt(book):
            return question
        elif fight.upcoming:
            _announce(table, fight, fight.upcoming.pop(0))
        elif fight.finished:
            table.turns.end_round()
        else:
            return None
    raise RuntimeError("the fight goes round and round, and nobody gets to act")


def open_prompts(book: Rulebook) -> Iterator[tuple[str, Prompt]]:
    """Yield each open prompt with the name of the rule that asks it."""
    for rule, prompts in book.implementers("prompts"):
        for prompt in prompts() or ():
            yield rule.name, prompt


def blocking_prompt(book: Rulebook) -> tuple[str, Prompt] | None:
    for rule, prompts in book.implementers("prompts"):
        for prompt in prompts() or ():
            if prompt.blocks:
                return rule.name, prompt
    return None


def pause_or_begin(table: Table) -> None:
    """Begin an announced slot unless a rule asks for a pause."""
    fight = table.game.fight
    if fight is not None and fight.current is not None and not fight.current.begun:
        pause = table.host_hooks.pause_at(slot=fight.current)
        if pause is None:
            table.turns.begin()
        else:
            fight.window = pause.seconds


def _announce(table: Table, fight: Fight, slot: Slot) -> None:
    fight.current, fight.window = slot, None
    slot.face_down = False
    slot.announcements += 1
    fight.moment = f"{slot.actors[:1]}:{slot.part}:{slot.announcements}"
    for actor in slot.actors:
        if (who := table[actor]).reveal and who.hidden:
            table.update(who, hidden=False, reveal=False)
    if slot.begun:
        table.log(f"{slot}'s turn goes on", kind="turn-resumed")
    table.host_hooks.slot_announced(slot=slot)
    if fight.current is slot:
        pause_or_begin(table)


def turn_round(table: Table, fight: Fight) -> None:
    table.host_hooks.round_ended()
    fight.round += 1
    fight.finished, fight.current, fight.upcoming = [], None, []
    fight.round_over = False
    if table.host_hooks.renews_order():
        _expire_order(table)
    _open_round(table, fight)


def _open_round(table: Table, fight: Fight) -> None:
    fight.needs_plan, fight.missed = True, []
    table.log(f"Round {fight.round}", kind="round-started")
    table.host_hooks.round_started()


def _expire_order(table: Table) -> None:
    table.game.era.orders_expired += 1
    table.host_hooks.order_expired()
