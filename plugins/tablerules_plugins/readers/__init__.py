"""Readers of other programs' party files."""
