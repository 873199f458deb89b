"""Commands, the acts that they write, and taking acts back."""
