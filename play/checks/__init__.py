"""The one way to ask for a check, in a fight or out of one."""
