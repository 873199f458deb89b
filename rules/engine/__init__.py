"""Dice, steps, prompts, events, the grid and odds. Nothing here knows a game."""
