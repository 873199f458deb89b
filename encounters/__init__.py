"""Planned encounters, and the live table on which they are fought."""
