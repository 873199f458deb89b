"""Checks that the web apps set, such as for a lock or a trap, made by each system's own steps."""
