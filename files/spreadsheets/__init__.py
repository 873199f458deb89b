"""Foes and gear from a spreadsheet."""
