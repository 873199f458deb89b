"""Importing this puts each panel on its screens."""

from holdings.panels import pages, reminders, requests, shops

__all__ = ["pages", "reminders", "requests", "shops"]
