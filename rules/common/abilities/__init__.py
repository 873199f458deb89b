"""Abilities as data. Triggers, targets, durations and uses are shared, and each system carries the effects out."""
