"""Accounts: signing in, passwords, single-use links and devices."""
