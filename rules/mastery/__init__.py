"""Mastery: declared rounds, two Action Points, and exploding tier dice."""
