"""Play-testing a ruleset through the real engine."""
