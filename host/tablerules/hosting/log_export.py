"""The whole log as Markdown or CSV, as one seat may read it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import json

from tablerules.api.seats import Seat
from tablerules.engine.log import Entry, read_entries
from tablerules.hosting.moving import game_in
from tablerules.store.archive import SavedTable

Line = dict[str, Any]

_HEADINGS = {"session-started": "##", "fight-started": "##", "round-started": "###"}
# Anything that could start markup, HTML or a link; and what starts a list, at the front.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.")
# A spreadsheet that splits at semicolons starts a new cell after one, quotes or not.
_FORMULA = re.compile(r"(^|;)([\s\"]*[=+\-@])")


def export_log(saved: SavedTable, seat: Seat, suffix: str) -> bytes:
    return LOG_FORMATS[suffix](saved.head.name, _lines(saved, seat), seat)


def _lines(saved: SavedTable, seat: Seat) -> Iterator[Line]:
    roster = game_in(saved.current_step()).combatants
    for batch in saved.log():
        entries = json.decode(batch.entries, type=list[Entry])
        yield from read_entries(batch.rev, entries, seat, roster)


def _markdown(title: str, lines: Iterable[Line], seat: Seat) -> bytes:
    blocks = [[f"# {_escaped(title)}"], []]
    for line in lines:
        if line["kind"] in _HEADINGS:
            blocks += [[f"{_HEADINGS[line['kind']]} {_escaped(line['text'])}"], []]
        else:
            secret = " *(secret)*" if seat.is_gm and "public" not in line else ""
            blocks[-1].append(f"- {_escaped(line['text'])}{secret}")
    return ("\n\n".join("\n".join(block) for block in blocks if block) + "\n").encode()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _csv(title: str, lines: Iterable[Line], seat: Seat) -> bytes:
    page = io.StringIO()
    writer = csv.writer(page)
    writer.writerow(["line", "kind", "text", *(["players read"] if seat.is_gm else [])])
    # Numbered afresh, since a gap in the log's own numbers would show that something was secret.
    for number, line in enumerate(lines, 1):
        texts = [line["kind"], line["text"], *([line.get("public", "")] if seat.is_gm else [])]
        writer.writerow([number, *(_FORMULA.sub(r"\1'\2", " ".join(t.split())) for t in texts)])
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    return page.getvalue().encode("utf-8-sig")


LOG_FORMATS: dict[str, Callable[[str, Iterable[Line], Seat], bytes]] = {
    "md": _markdown,
    "csv": _csv,
}
