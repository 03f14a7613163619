"""How large a file may be. Each limit is far above real use, and docs/files.md states them."""

MOST_BYTES = 20_000_000
"""Of any file, and of a workbook once it is unpacked."""
MOST_YAML_BYTES = 5_000_000
MOST_YAML_ITEMS = 400_000
"""Lines, commas and brackets; also the values that aliases may stand for."""
MOST_JSON_ITEMS = 1_000_000
"""Commas and opening brackets."""
MOST_DEPTH = 50
MOST_CELLS = 1_000_000
MOST_COLUMNS = 500
MOST_ROWS = 25_000
MOST_FILES = 2500
MOST_RULES = 200
"""In one ruleset; also the options of one rule."""
MOST_EXTENDS = 20
MOST_PROBLEMS = 50
"""Reading stops after this many faults, and further warnings are only counted."""
