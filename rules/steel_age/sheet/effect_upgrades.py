"""Upgrades from the fields that perks, Workings and supplies once had for their effects, to abilities."""

from rules.engine.upgrading import Json

_BONUSES = ("clash", "press", "defence", "shot", "damage", "resilience")
_FIERY_STARTERS = ("ember-dart", "furnace-breath")


def _modifiers(bonuses: Json | None, damage: str) -> list[Json]:
    return [
        {"does": "modifier", "about": damage if name == "damage" else name, "amount": bonuses[name]}
        for name in _BONUSES
        if bonuses and bonuses.get(name)
    ]


def _mending(entry: Json) -> list[Json]:
    amounts = {"heal": entry.pop("heals", 0), "clears_fatigue": entry.pop("relieves", 0)}
    effects: list[Json] = [{"does": does, "amount": amount} for does, amount in amounts.items() if amount]
    if cures := entry.pop("cures", None):
        effects.append({"does": "cure", "about": cures})
    return effects


def _add_use(entry: Json, effects: list[Json], **fields: str) -> None:
    if effects:
        entry["abilities"] = [*entry.get("abilities", ()), {"when": "use", "effects": effects, **fields}]


def fold_perk(perk: Json) -> None:
    _add_use(perk, _modifiers(perk.pop("bonuses", None), "damage"))


def fold_supply(supply: Json) -> None:
    _add_use(supply, _mending(supply), on="target")


def fold_working(working: Json) -> None:
    """Its rounds were those after the first, and its bonus to damage was never added to a Working's."""
    rounds = working.pop("rounds", None)
    timed = {} if rounds is None else {"lasts": {"ends": "rounds", "count": rounds + 1}}
    effects: list[Json] = []
    if condition := working.pop("condition", None):
        # These two ended by their own rule, whatever the Working said.
        effects.append({"does": "condition", "about": condition} | ({} if condition in ("dazed", "chilled") else timed))
    lasting = timed or {"lasts": {"ends": "fight"}}
    effects += [one | lasting for one in _modifiers(working.pop("bonuses", None), "weapon_damage")]
    if working.pop("stabilizes", False):
        effects.append({"does": "stops_bleeding"})
    _add_use(working, effects + _mending(working), on="target")
    if working.get("id") in _FIERY_STARTERS and not working.get("cold"):
        working["fire"] = True


def fold_boons(board: Json) -> None:
    """A boon named the round of its end, so this needs the board's."""
    for fighter in (*board.get("fighters", {}).values(), *board.get("departed", {}).values()):
        for boon in fighter.pop("boons", ()):
            cause = boon.get("cause", {})
            lasts: Json = {"ends": "fight"}
            if cause.get("until") is not None:
                lasts = {"ends": "rounds", "count": max(1, cause["until"] - board.get("round", 0) + 1)}
            for effect in _modifiers(boon["bonuses"], "weapon_damage"):
                active = {"name": boon["name"], "effects": [effect], "lasts": lasts, "by": cause.get("by", "")}
                fighter.setdefault("active", []).append(active)
                board["has_abilities"] = True
