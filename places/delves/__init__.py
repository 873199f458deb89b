"""The forecast of a whole delve, as the GM plans and reads it."""
