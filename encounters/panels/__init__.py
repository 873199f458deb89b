"""Importing this puts each panel on its screens."""

from encounters.panels import builder, table

__all__ = ["builder", "table"]
