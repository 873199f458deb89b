"""The two sides of a fight, and how much of a foe the players see."""

from typing import Literal

Side = Literal["party", "foes"]
Shows = Literal["word", "figures", "nothing"]
