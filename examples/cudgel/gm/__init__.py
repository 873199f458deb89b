"""The GM's rulings, and keeping the board sound after them."""
