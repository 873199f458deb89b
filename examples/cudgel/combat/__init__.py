"""The rules of a fight: its board, rounds, turns, rolls and tactics."""
