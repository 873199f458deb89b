"""Resolution for every game system, in plain Python."""
