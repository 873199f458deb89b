"""Upgrades from the fields in which entries and sheets once said what they do. Each leaves abilities in their place."""

from rules.engine.upgrading import Json

_PARRIES = {"parries_shots": ("Parries shots", "shots"), "parries_with_bow": ("Parries with a bow", "bow")}


def _rolled(does: str, about: str, die: str) -> Json:
    """The foot of the ladder is a flat 1."""
    return {"does": does} | ({"about": about} if about else {}) | ({"amount": 1} if die == "1" else {"dice": die})


def _add(holder: Json, ability: Json) -> None:
    if ability["effects"]:
        holder["abilities"] = [*holder.get("abilities", []), ability]


def _take_effects(spell: Json) -> list[Json]:
    purpose, die, harm = spell.pop("effect", "harm"), spell.pop("dice", ""), spell.pop("harm", "fire")
    condition, tier, treats = spell.pop("condition", None), spell.pop("tier", 1), spell.pop("treats", False)
    if purpose == "counter":
        return [{"does": "counter"}]
    effects = [_rolled(purpose, harm if purpose == "harm" else "", die)] if die else []
    if purpose == "heal" and treats:
        effects.append({"does": "treat", "amount": 1})
    if purpose == "harm" and condition:
        effects.append({"does": "condition", "about": condition, "amount": tier})
    return effects


def fold_spell(spell: Json) -> None:
    _add(spell, {"when": "use", "effects": _take_effects(spell), "on": "target"})


def fold_item(item: Json) -> None:
    die, cures = item.pop("heals", ""), item.pop("cures", None)
    effects = [_rolled("heal", "", die)] if die else []
    if cures:
        effects.append({"does": "cure", "about": cures})
    _add(item, {"when": "use", "effects": effects, "on": "target"})


def fold_weapon(weapon: Json) -> None:
    die, harm = weapon.pop("extra_dice", ""), weapon.pop("extra_harm", "fire")
    _add(weapon, {"effects": [_rolled("extra_damage", harm, die)] if die else []})


def fold_nature(sheet: Json) -> None:
    for field, (name, about) in _PARRIES.items():
        if sheet.get("nature", {}).pop(field, False):
            _add(sheet, {"name": name, "effects": [{"does": "parry", "about": about}]})


def fold_spell_in_flight(step: Json) -> None:
    """A spell whose dice have been rolled, and which has yet to reach someone."""
    amount, effects = min(step.pop("amount", 0), 999), _take_effects(dict(step.get("spell", {})))
    for effect in effects:
        if effect["does"] in ("harm", "heal"):
            effect.pop("dice", None)
            effect["amount"] = amount
    step["effects"] = effects
