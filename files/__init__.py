"""Imports and exports: everything that comes into a campaign, or leaves it, as a file."""
