"""Reading rulesets and party files, and finding plugins."""
