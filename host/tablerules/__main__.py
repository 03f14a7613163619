"""`python -m tablerules` is the `tablerules` command."""

from tablerules.cli import main

main(prog_name="tablerules")
