"""Who holds which things and coin, and the one way to move them."""
