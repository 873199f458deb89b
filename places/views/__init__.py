"""The pages and commands of a place."""
