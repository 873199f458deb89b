"""Abilities to copy, in each system's own dice, rolls and conditions."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.model import Ability, Duration, Effect, Save
from rules.common.abilities.sentences import read_amount
from rules.common.system import System


def _like(words: str, names: Mapping[str, str]) -> str:
    """The key that fits the earliest of these words, if any does."""
    return next((key for word in words.split() for key, name in names.items() if word in f"{key} {name}".lower()), "")


def ready_abilities(system: System[Any, Any]) -> list[Ability]:
    """Those that this game can carry out. Where one needs a foe, that is left for the GM to choose."""
    rules, checks = system.abilities, system.checks
    dodge, strain, nerve = (Save(*checks.settled(task)) for task in ("avoid", "force", "notice"))
    dice, amount = read_amount(system.stunts.usual_harm)
    harm = Effect("harm", amount=amount, dice=dice)
    fire = replace(harm, about=_like("fire", rules.harm_types))
    heal = replace(harm, does="heal")
    held = _like("seiz grab grappl entangl restrain held bound immobil pinned", rules.conditions)
    shaken = _like("fright afraid fear shaken broken stun daze", rules.conditions)
    first = next(iter(rules.conditions), "")
    seize = Effect("condition", held or first, lasts=Duration("roll", save=strain))
    scare = Effect("condition", shaken or first, lasts=Duration("rounds", 2))
    fury = Effect("modifier", "damage", 2, lasts=Duration("fight"))
    reminder = Effect("remind", words="The water rises by a foot.")
    regeneration = Ability("Regeneration", "round", (Effect("heal", amount=2),), when_down=True)
    everything = [
        regeneration,
        *([replace(regeneration, name="Troll's blood", stopped_by="fire")] if "fire" in rules.damage_types else []),
        Ability("Fiery breath", "action", (fire,), on="area", shape="cone", size=20, save=dodge, halves=True, every=3),
        Ability("Seizing blow", "hit", (seize,), on="target", save=strain),
        Ability("Call for help", "below", (Effect("summon", amount=2),), uses=1),
        Ability("Leader's aura", "always", (Effect("modifier", "damage", 1),), on="allies", range=15),
        Ability("Thorns", "being_hit", (Effect("harm", amount=2),), on="target", range=5),
        Ability("Second form", "falling", (Effect("form"),), uses=1),
        Ability("Death burst", "falling", (harm,), on="area", size=10, save=dodge, halves=True),
        Ability("Scorching aura", "round", (replace(fire, amount=1, dice=""),), on="enemies", range=5),
        Ability("Dreadful howl", "action", (scare,), on="enemies", range=30, save=nerve, uses=1),
        Ability("Mighty blow", "hit", (Effect("push", amount=2),), on="target", save=strain),
        Ability("Draining touch", "wounding_hit", (Effect("heal", amount=2),)),
        Ability("Frenzy", "below", (fury, Effect("extra_action")), uses=1),
        Ability("Vengeance", "ally_falling", (fury,)),
        Ability("Lash back", "reaction", (harm,), on="target", range=5, save=dodge),
        Ability("Healing touch", "action", (heal,), on="target", uses=2, renews="day"),
        Ability("Healing draught", "use", (heal,), on="target"),
        Ability("Luck", "always", (Effect("reroll"),), uses=1),
        Ability("Top of the dice", "always", (Effect("modifier", "damage", 2),), dice_show="highest"),
        Ability("Rising water", "round", (reminder,), every=2),
    ]
    return [one for one in everything if all(effect.does in rules.kinds for effect in one.effects)]
