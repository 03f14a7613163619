"""The house rules that ship with tablerules, written on its public API alone."""
