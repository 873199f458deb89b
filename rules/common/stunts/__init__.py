"""Stunts: something that no rule covers, for which the GM sets a check and its stakes."""
