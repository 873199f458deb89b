"""The journal: pages and roll tables."""
