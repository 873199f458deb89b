"""The steps that every system shares, and what they leave to each system's referee."""
