"""Files for the loaders to read, made on the spot."""

import io
import json
from functools import cache

import openpyxl
import pytest

from tablerules.loading.party import party_from_network
from tablerules.loading.plugins import installed_catalog
from tablerules.loading.problems import LoadError

catalog = cache(installed_catalog)


def read(content, name="party.csv", side="party"):
    if not isinstance(content, str | bytes):
        content, name = json.dumps(content), "party.json"
    content = content.encode() if isinstance(content, str) else content
    return party_from_network(name, content, side, catalog())


def stats(*args, **options):
    """Return each combatant's stats by name."""
    return {entry["name"]: entry["stats"] for entry in read(*args, **options).entries}


def refusal(*args, kind=LoadError, **options):
    with pytest.raises(kind) as caught:
        read(*args, **options)
    return str(caught.value)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def stat_block(name, **changes):
    """A creature as Improved Initiative saves it."""
    scores = {"Str": 10, "Dex": 14, "Con": 10, "Int": 10, "Wis": 8, "Cha": 8}
    block = {"Name": name, "Type": "Small humanoid", "HP": {"Value": 7, "Notes": "(2d6)"}}
    return block | {"Speed": ["30 ft."], "Abilities": scores, "Player": ""} | changes
