"""The rules that a campaign can change."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.system import Switch


def _setting(title: str, low: int, high: int, rule: str) -> Meta:
    return Meta(title=title, ge=low, le=high, extra={"rule": rule})


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    renown: Annotated[
        int, Meta(title="Renown of a new character", ge=1, le=5, description="It sets starting Gold and gifts (LW-14).")
    ] = 1
    budget: Annotated[int, Meta(title="Tally budget of a new character", ge=0, le=999)] = 0
    shift_feet: Annotated[int, _setting("Feet that it takes to stand, mount or dismount", 0, 30, "LW-17")] = 5
    defense_stamina: Annotated[int, _setting("Stamina for a defense die", 1, 9, "LW-27")] = 2
    defense_mana: Annotated[int, _setting("Mana for a defense die", 1, 9, "LW-27")] = 3
    feat_tn: Annotated[int, _setting("TN of a spell's or a Technique's Test", 1, 12, "LW-32")] = 4
    channel_mana: Annotated[int, _setting("Mana for an extra channel die", 1, 9, "LW-33")] = 3
    death_tn: Annotated[int, _setting("TN of a Death Test at 0 Resolve", 1, 12, "LW-45")] = 4
    hope_feet: Annotated[int, _setting("Feet across which Hope is given or spent", 5, 500, "LW-47")] = 30
    revival_tn: Annotated[int, _setting("TN of a Revival", 1, 12, "LW-50")] = 4
    spirit_limit: Annotated[int, _setting("Piety or Corruption that restores or takes Hope", 2, 20, "LW-52")] = 4
    short_rests: Annotated[int, _setting("Short Rests in 24 hours", 1, 12, "LW-54")] = 2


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
