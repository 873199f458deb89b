"""The rules that a campaign can change."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.numbers import setting
from rules.common.system import Switch


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    renown: Annotated[
        int, Meta(title="Renown of a new character", ge=1, le=5, description="It sets starting Gold and gifts (LW-14).")
    ] = 1
    budget: Annotated[int, Meta(title="Tally budget of a new character", ge=0, le=999)] = 0
    shift_feet: Annotated[int, setting("Feet that it takes to stand, mount or dismount", "LW-17", 0, 30)] = 5
    defense_stamina: Annotated[int, setting("Stamina for a defense die", "LW-27", 1, 9)] = 2
    defense_mana: Annotated[int, setting("Mana for a defense die", "LW-27", 1, 9)] = 3
    feat_tn: Annotated[int, setting("TN of a spell's or a Technique's Test", "LW-32", 1, 12)] = 4
    channel_mana: Annotated[int, setting("Mana for an extra channel die", "LW-33", 1, 9)] = 3
    death_tn: Annotated[int, setting("TN of a Death Test at 0 Resolve", "LW-45", 1, 12)] = 4
    hope_feet: Annotated[int, setting("Feet across which Hope is given or spent", "LW-47", 5, 500)] = 30
    revival_tn: Annotated[int, setting("TN of a Revival", "LW-50", 1, 12)] = 4
    spirit_limit: Annotated[int, setting("Piety or Corruption that restores or takes Hope", "LW-52", 2, 20)] = 4
    short_rests: Annotated[int, setting("Short Rests in 24 hours", "LW-54", 1, 12)] = 2


SWITCHES = [
    Switch(
        "stepped_pools",
        "Steps reach the Damage Pool",
        "LW-20",
        "Skill steps, Piety and Corruption change an attack's Affinity die.",
    ),
    Switch(
        "withstand_remains",
        "Withstand needs no Reaction",
        "LW-22",
        "Someone Surprised, or whose Reaction is spent, can still Withstand.",
    ),
    Switch(
        "mild_weakness",
        "Weakness is half as much again",
        "LW-28",
        "It multiplies damage by 1.5, rounded up, and not by 2.",
    ),
    Switch(
        "declared_piety",
        "Piety must be declared",
        "LW-51",
        "It helps only those whose sheet declares it. Corruption always applies.",
    ),
    Switch(
        "skill_tallies_only",
        "Only the Skill die earns Tallies",
        "LW-58",
        "In Contests and defenses, a maximum on the Affinity die earns none.",
    ),
    Switch(
        "bought_marks",
        "Fortune Marks are bought",
        "HO-18",
        "Each Mark is paid for in Gold, and not measured by Fortune.",
    ),
    Switch(
        "noble_commissions",
        "Commissions need a Noble",
        "HO-23",
        "A settlement's commission can't be accepted until one of the party is a Noble.",
    ),
]
