"""Freezes what this release stores, for later ones to open: python -m tests.freezing NUMBER"""
