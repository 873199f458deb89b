"""What a campaign can set: the Trauma setting, the styles' speeds, and the rules' plain numbers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.numbers import setting
from rules.mastery.sheet.terms import Speed

USUAL_DC = 6
_TRAUMA_SETTINGS = {
    "realistic": "Realistic: when hurt while fighting on",
    "brutal": "Brutal: also on reaching 0, and on a save of all 1s",
    "deadly": "Deadly: also from dice that explode",
}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    trauma: Annotated[
        Literal["realistic", "brutal", "deadly"],
        Meta(title="Traumas", extra={"choices": _TRAUMA_SETTINGS, "rule": "MA-36"}),
    ] = "realistic"
    single: Annotated[Speed, setting("Speed of the Single style", "MA-11")] = "fast"
    two_handed: Annotated[Speed, setting("Speed of the Two-Handed style", "MA-11")] = "fast"
    dual_wield: Annotated[Speed, setting("Speed of the Dual Wield style", "MA-11")] = "fast"
    shield: Annotated[Speed, setting("Speed of the Shield style", "MA-11")] = "fast"

    least_rival_dc: Annotated[int, setting("Least DC of a rival or a watcher", "MA-5", 0, 30)] = 4
    shadow_bonus: Annotated[int, setting("Bonus for sneaking in dim light", "MA-5", 0, 30)] = 2
    startle_dc: Annotated[int, setting("Startle DC without an ambush", "MA-7", 0, 30)] = USUAL_DC
    stunned_margin: Annotated[int, setting("Startle margin that Stuns", "MA-7", 1, 30)] = 3
    paralyzed_margin: Annotated[int, setting("Startle margin that Paralyzes", "MA-7", 1, 30)] = 5
    party_first: Annotated[int, setting("Highest side roll on which the party goes first", "MA-10", 0, 6)] = 3
    toss_feet: Annotated[int, setting("Feet that a toss carries", "MA-14", 5, 200)] = 30
    deflections: Annotated[int, setting("Free defenses from Deflect", "MA-15", 1, 9)] = 3
    covered_feet: Annotated[int, setting("Radius of Covering Fire in feet", "MA-15", 5, 200)] = 30
    covering_shots: Annotated[int, setting("Shots of Covering Fire", "MA-15", 1, 9)] = 2
    aim_dc: Annotated[int, setting("DC to aim", "MA-19", 0, 30)] = 2
    moderate_range: Annotated[int, setting("Added to aim's DC at Moderate range", "MA-19", 0, 30)] = 1
    far_range: Annotated[int, setting("Added to aim's DC at Far range", "MA-19", 0, 30)] = 3
    ally_beside: Annotated[int, setting("Added to aim's DC for each ally beside the target", "MA-19", 0, 30)] = 1
    cover: Annotated[int, setting("Added to aim's DC for each tier of Cover", "MA-19", 0, 30)] = 2
    flanking: Annotated[int, setting("Bonus for flanking", "MA-24", 0, 30)] = 2
    hazard_damage: Annotated[int, setting("Damage from Hazardous ground", "MA-28", 1, 30)] = 1
    blinded_dc: Annotated[int, setting("DC to find the enemy while Blinded", "MA-33", 0, 30)] = USUAL_DC
    deadly_dc: Annotated[int, setting("DC against a Trauma from dice that explode", "MA-36", 0, 30)] = 4
    strain_dc: Annotated[int, setting("DC of Strain", "MA-40", 0, 30)] = 4
