"""The storage format. Each entry of `MIGRATIONS` takes a store to the next format version."""

MIGRATIONS = [
    """
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        seed TEXT NOT NULL,
        rev INTEGER NOT NULL,
        step INTEGER NOT NULL,
        first_step INTEGER NOT NULL,
        last_step INTEGER NOT NULL,
        played_at INTEGER NOT NULL
    );
    CREATE TABLE steps (
        table_id INTEGER NOT NULL,
        step INTEGER NOT NULL,
        label TEXT NOT NULL,
        snapshot BLOB NOT NULL,
        PRIMARY KEY (table_id, step)
    );
    CREATE TABLE log (
        table_id INTEGER NOT NULL,
        rev INTEGER NOT NULL,
        entries BLOB NOT NULL,
        PRIMARY KEY (table_id, rev)
    ) WITHOUT ROWID;
    CREATE TABLE receipts (
        table_id INTEGER NOT NULL,
        sender TEXT NOT NULL,
        command_id TEXT NOT NULL,
        digest BLOB NOT NULL,
        rev INTEGER NOT NULL,
        result BLOB NOT NULL,
        PRIMARY KEY (table_id, sender, command_id)
    ) WITHOUT ROWID;
    CREATE TABLE seats (
        token TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL,
        role TEXT NOT NULL,
        combatant TEXT
    );
    CREATE INDEX seats_by_table ON seats (table_id);
    CREATE TABLE documents (
        table_id INTEGER NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (table_id, kind, name)
    );
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
]

FORMAT_VERSION = len(MIGRATIONS)
