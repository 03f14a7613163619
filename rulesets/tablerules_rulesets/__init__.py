"""Shipped rulesets, decks and sample parties."""
