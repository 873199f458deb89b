"""Money, goods and work between fights."""
