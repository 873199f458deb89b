"""Running the game: fights, procedures between them, and the resolver under both."""
