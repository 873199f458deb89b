"""Template tags for characters."""
