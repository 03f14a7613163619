def findings_of(table, rule):
    """Return what one rule of a test table reports when it has no rounds to count."""
    return list(table.live.views.book.rules[rule].findings())
