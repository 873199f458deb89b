"""Views of characters and the catalogue."""
