"""Deleting what has been prepared, and bringing it back."""
