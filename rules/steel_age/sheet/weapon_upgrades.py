"""Upgrades for weapons that were stored before they had a family, hands and a range."""

from rules.engine.upgrading import Json

# As the starters then were. The name must match too: one that a GM has made into something else is their own.
_WEAPONS = {
    ("knife", "Knife"): ("blade", 1),
    ("cudgel", "Cudgel"): ("bludgeon", 1),
    ("quarterstaff", "Quarterstaff"): ("polearm", 2),
    ("short-sword", "Short sword"): ("blade", 1),
    ("hand-axe", "Hand axe"): ("axe", 1),
    ("mace", "Flanged mace"): ("bludgeon", 1),
    ("arming-sword", "Arming sword"): ("sword", 1),
    ("longsword", "Longsword"): ("sword", 2),
    ("spear", "Spear"): ("spear", 1),
    ("halberd", "Halberd"): ("polearm", 2),
    ("great-axe", "Great axe"): ("axe", 2),
    ("pitchfork", "Pitchfork"): ("polearm", 2),
    ("grave-blade", "Grave blade"): ("sword", 1),
}
_BOWS = {
    ("sling", "Sling"): (120, 1),
    ("throwing-knives", "Throwing knives"): (30, 1),
    ("javelins", "Javelins"): (60, 1),
    ("hunting-bow", "Hunting bow"): (180, 2),
    ("war-bow", "War bow"): (300, 2),
    ("crossbow", "Crossbow"): (240, 2),
}


def _fill(entry: Json, field: str, value: object, hands: int) -> None:
    entry.setdefault(field, value)
    if hands > 1:
        entry.setdefault("hands", hands)


def give_family(weapon: Json) -> None:
    if known := _WEAPONS.get((weapon.get("id", ""), weapon.get("name", ""))):
        _fill(weapon, "family", *known)


def give_range(bow: Json) -> None:
    """A GM's own thrown weapon keeps the 300 feet that it had."""
    if known := _BOWS.get((bow.get("id", ""), bow.get("name", ""))):
        _fill(bow, "range", *known)
    elif bow.get("thrown"):
        bow.setdefault("range", 300)
