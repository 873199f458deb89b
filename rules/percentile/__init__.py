"""Percentile: opposed d100 Tests, Advantage, hit locations and Critical Wounds."""
