"""Template tags for play."""
