"""Cudgel: the smallest whole game system, which docs/adding-a-system.md walks through."""
