"""Turns, attacks, spells and all that lasts from one turn to the next."""
