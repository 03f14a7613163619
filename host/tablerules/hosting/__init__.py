"""Live tables: the engine joined to storage and seats, with no network."""
