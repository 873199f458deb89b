"""Sheets and their history, what happens between fights, and the catalogue."""
