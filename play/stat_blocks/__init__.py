"""A creature's stat block, and what the GM can do from it: edit a foe, and give or end conditions."""
