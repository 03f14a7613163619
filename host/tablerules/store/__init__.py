"""SQLite storage: snapshots, the log, seats and documents. It knows them only as bytes."""
