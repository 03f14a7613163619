"""What a rule sees. Rules import these names from `tablerules`."""
