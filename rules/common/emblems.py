"""The emblems that a token can carry. Each is a symbol in `static/vendor/game-icons/icons.svg`."""

EMBLEMS = [
    "axe", "bear", "boar", "bow", "crossbow", "crown", "cultist", "dagger", "dead", "fire", "frost", "ghost",
    "helm", "hood", "horror", "knight", "leaf", "lyre", "mace", "mask", "moon", "ogre", "pitchfork", "rat",
    "raven", "shield", "skull", "spear", "spider", "sun", "sword", "troll", "witch", "wolf", "wyrm",
]  # fmt: skip
STRANGER = "hood"
"""The emblem of anyone under a false name."""
