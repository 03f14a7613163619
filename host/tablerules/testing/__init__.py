"""A table for testing rules."""
