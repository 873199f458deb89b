"""A case's people and Workings as sheets and entries."""

from hashlib import sha1

from rules.common.setup import Entrant
from rules.steel_age.sheet.effect_upgrades import fold_working

VITALS = ("health", "fatigue", "lingering_fatigue", "strain", "lingering_strain", "conditions")


def stated(given):
    """A null says the same as a key left out."""
    if isinstance(given, dict):
        return {key: stated(value) for key, value in given.items() if value is not None}
    return given


def with_abilities(working):
    """A case names a Working's effects as the first release did, so its upgrade reads them."""
    fold_working(working)
    return working


def working(given):
    given = stated(given)
    return with_abilities({"id": sha1(repr(sorted(given.items())).encode()).hexdigest(), "name": "Working"} | given)


def entry(name, **figures):
    return {"id": name, "name": name} | figures


def sheet(person, workings=()):
    person = stated(person)
    weapon = {key: person[key] for key in ("hands", "lethal") if key in person}
    gear = {
        "weapon": entry("weapon", lethality=person.get("lethality", 0), reach=person.get("reach", 0), **weapon),
        "armour": entry("armour", armor=person.get("armor", 0)),
        "shield": entry("shield", bonus=person["shield"]) if person.get("shield") else None,
        "bow": entry("bow", **person["bow"]) if person.get("bow") is not None else None,
    }
    return {
        "attributes": {name: person[name] for name in ("prowess", "toughness", "mind", "charm") if name in person},
        "omen": person.get("omen"),
        "ranks": person.get("skills", {}),
        "paths": person.get("paths", {}),
        "gear": gear,
        "workings": list({known["id"]: known for known in map(working, workings)}.values()),
        "vitals": {name: person[name] for name in VITALS if name in person},
    }


def entrant(name, person, document=None, at=(0, 0)):
    traits = tuple(trait for trait in ("leader", "committed") if person.get(trait))
    return Entrant(
        name, name, person.get("side", "party"), document or sheet(person), at, person.get("facing", "N"), traits=traits
    )
