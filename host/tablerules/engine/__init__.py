"""Commands, turn flow and views. No I/O, no Flask, and no knowledge of any game."""
