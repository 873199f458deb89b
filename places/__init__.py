"""Places: an encounter's map as the party explores it."""
