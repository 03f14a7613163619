"""Log entries: worded for their readers when written, and filtered again when read."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from tablerules.api.combatants import Combatant
from tablerules.api.seats import GM, ONLOOKER, Seat
from tablerules.api.widgets import Audience
from tablerules.engine.sight import Sight, Unseen, mentioned_in

EVERYONE, GM_ONLY = "", "gm"
NUMBERS_PER_REV = 100_000


class Entry(Struct, array_like=True, omit_defaults=True):
    kind: str
    text: str
    """As the GM reads it."""
    about: dict[str, str] = field(default_factory=dict)
    """Who is named to the other readers, and by what name."""
    reader: str = EVERYONE
    """`EVERYONE`, `GM_ONLY`, or the id of the one combatant whose player may read it."""
    other_text: str | None = None
    """As the other readers read it, if that differs."""


def write_entry(
    combatants: Mapping[str, Combatant], text: str, kind: str, to: Audience | Combatant
) -> Entry:
    """Word an entry now, so that what was secret when it happened stays secret."""
    gm_text = Sight(GM, combatants).read(text)
    ids = mentioned_in(text)
    if isinstance(to, Combatant):
        seats = [Seat("player", to.id)]
    elif to is Audience.EVERYONE:
        # A hidden character's own player still reads what happens to them.
        seats = [ONLOOKER, *(Seat("player", each) for each in ids[:3])]
    else:
        seats = []
    for seat in seats:
        sight = Sight(seat, combatants)
        try:
            other_text = sight.read(text)
        except Unseen:
            continue
        about = {who.id: who.shown_name for who in sight.among(ids)}
        differs = other_text if other_text != gm_text else None
        return Entry(kind, gm_text, about, seat.combatant or EVERYONE, differs)
    return Entry(kind, gm_text, reader=GM_ONLY)


def read_entries(
    rev: int, entries: Sequence[Entry], seat: Seat, combatants: Mapping[str, Combatant]
) -> list[dict[str, Any]]:
    """Return one change's entries as a seat may read them.

    They are numbered among those that it may read, so that no gap betrays a secret one.
    """
    first = rev * NUMBERS_PER_REV
    if seat.is_gm:
        onlooker = Sight(ONLOOKER, combatants)
        lines = []
        for n, entry in enumerate(entries, first):
            line = {"n": n, "kind": entry.kind, "text": entry.text}
            if entry.reader == EVERYONE and _still_known(entry, onlooker, combatants):
                line["public"] = entry.other_text or entry.text
            lines.append(line)
        return lines
    sight = Sight(seat, combatants)
    readable = (entry for entry in entries if entry.reader in (EVERYONE, seat.combatant))
    return [
        {"n": n, "kind": entry.kind, "text": entry.other_text or entry.text}
        for n, entry in enumerate(readable, first)
        if _still_known(entry, sight, combatants)
    ]


def _still_known(entry: Entry, sight: Sight, combatants: Mapping[str, Combatant]) -> bool:
    """Whether nobody in the entry has since been hidden or disguised."""
    for each, name in entry.about.items():
        who = combatants.get(each)
        if who is not None and (not sight.sees(who) or who.alias not in (None, name)):
            return False
    return True
