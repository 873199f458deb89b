"""Views of fights and procedures."""
