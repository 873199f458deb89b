"""What can be done between fights."""
