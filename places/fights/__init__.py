"""Fights that break out in a place."""
