"""What a campaign can set: the Trauma setting, the styles' speeds, and the rules' plain numbers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.mastery.sheet.terms import Speed

USUAL_DC = 6
_TRAUMA_SETTINGS = {
    "realistic": "Realistic: when hurt while fighting on",
    "brutal": "Brutal: also on reaching 0, and on a save of all 1s",
    "deadly": "Deadly: also from dice that explode",
}


def _number(rule: str, title: str, least: int = 0, most: int = 30) -> Meta:
    return Meta(title=title, ge=least, le=most, extra={"rule": rule})


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    trauma: Annotated[
        Literal["realistic", "brutal", "deadly"],
        Meta(title="Traumas", extra={"choices": _TRAUMA_SETTINGS, "rule": "MA-36"}),
    ] = "realistic"
    single: Annotated[Speed, Meta(title="Speed of the Single style", extra={"rule": "MA-11"})] = "fast"
    two_handed: Annotated[Speed, Meta(title="Speed of the Two-Handed style", extra={"rule": "MA-11"})] = "fast"
    dual_wield: Annotated[Speed, Meta(title="Speed of the Dual Wield style", extra={"rule": "MA-11"})] = "fast"
    shield: Annotated[Speed, Meta(title="Speed of the Shield style", extra={"rule": "MA-11"})] = "fast"

    least_rival_dc: Annotated[int, _number("MA-5", "Least DC of a rival or a watcher")] = 4
    shadow_bonus: Annotated[int, _number("MA-5", "Bonus for sneaking in dim light")] = 2
    startle_dc: Annotated[int, _number("MA-7", "Startle DC without an ambush")] = USUAL_DC
    stunned_margin: Annotated[int, _number("MA-7", "Startle margin that Stuns", 1)] = 3
    paralyzed_margin: Annotated[int, _number("MA-7", "Startle margin that Paralyzes", 1)] = 5
    party_first: Annotated[int, _number("MA-10", "Highest side roll on which the party goes first", 0, 6)] = 3
    toss_feet: Annotated[int, _number("MA-14", "Feet that a toss carries", 5, 200)] = 30
    deflections: Annotated[int, _number("MA-15", "Free defenses from Deflect", 1, 9)] = 3
    covered_feet: Annotated[int, _number("MA-15", "Radius of Covering Fire in feet", 5, 200)] = 30
    covering_shots: Annotated[int, _number("MA-15", "Shots of Covering Fire", 1, 9)] = 2
    aim_dc: Annotated[int, _number("MA-19", "DC to aim")] = 2
    moderate_range: Annotated[int, _number("MA-19", "Added to aim's DC at Moderate range")] = 1
    far_range: Annotated[int, _number("MA-19", "Added to aim's DC at Far range")] = 3
    ally_beside: Annotated[int, _number("MA-19", "Added to aim's DC for each ally beside the target")] = 1
    cover: Annotated[int, _number("MA-19", "Added to aim's DC for each tier of Cover")] = 2
    flanking: Annotated[int, _number("MA-24", "Bonus for flanking")] = 2
    hazard_damage: Annotated[int, _number("MA-28", "Damage from Hazardous ground", 1)] = 1
    blinded_dc: Annotated[int, _number("MA-33", "DC to find the enemy while Blinded")] = USUAL_DC
    deadly_dc: Annotated[int, _number("MA-36", "DC against a Trauma from dice that explode")] = 4
    strain_dc: Annotated[int, _number("MA-40", "DC of Strain")] = 4
