"""Importing this puts each panel on its screens."""

from holdings.panels import pages, reminders

__all__ = ["pages", "reminders"]
