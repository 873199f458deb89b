"""Procedures: checks, rests and traps, run on the engine between fights."""
