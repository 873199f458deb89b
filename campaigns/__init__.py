"""Accounts, campaigns and members; the path of a command; the socket and the log."""
