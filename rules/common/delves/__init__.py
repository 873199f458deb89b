"""A forecast of a whole place: its groups of foes, fought one after another."""
