"""Stunts at the table: the GM's card, those that are kept, and trying one between fights."""
