"""The plain numbers that a campaign can set. Each default is the book's, or our ruling's."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.numbers import setting
from rules.steel_age.sheet.model import Tally

Bonus = Annotated[int, Meta(ge=0, le=10)]
Mark = Annotated[int, Meta(ge=2, le=30)]
Margin = Annotated[int, Meta(ge=0, le=20)]


class Options(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    starting_points: Annotated[Tally, Meta(title="Starting skill points")] = 12
    shadow_bonus: Annotated[Bonus, setting("Bonus to sneak in dim light", "SA-6")] = 2
    souring_margin: Annotated[Margin, setting("Failure that sours a contact", "SA-15")] = 4
    aim_bonus: Annotated[Bonus, setting("Bonus for an Aim, where Release needs none", "SA-31")] = 1
    partial_cover: Annotated[Bonus, setting("Partial cover", "SA-34")] = 2
    solid_cover: Annotated[Bonus, setting("Solid cover", "SA-34")] = 4
    stray_margin: Annotated[Margin, setting("Widest miss that can't stray, with one ally near", "SA-35")] = 4
    crowded_stray_margin: Annotated[Margin, setting("Widest miss that can't stray, with more allies near", "SA-35")] = 2
    calm_stabilize_mark: Annotated[Mark, setting("Stabilize CM with no threat", "SA-36")] = 8
    hasty_stabilize_mark: Annotated[Mark, setting("Stabilize CM in haste", "SA-36")] = 10
    dire_stabilize_mark: Annotated[Mark, setting("Stabilize CM in danger or without supplies", "SA-36")] = 12
    withdrawal_squares: Annotated[int, Meta(ge=1, le=10), setting("Squares moved after a Disengage", "SA-44")] = 2
    unaware_dice: Annotated[int, Meta(ge=2, le=12), setting("What stands for an unaware target's dice", "SA-52")] = 4
    knockdown_margin: Annotated[Bonus, setting("Knockdown margin", "SA-53")] = 8
    slowed_order: Annotated[Bonus, setting("Opening Order lost while Slowed", "SA-59")] = 2
    chilled_lethality: Annotated[Bonus, setting("Lethality that cold gains against the Chilled", "SA-59")] = 1
    morale_mark: Annotated[Mark, setting("Morale CM", "SA-64")] = 8
    shock_mark: Annotated[Mark, setting("Morale CM after a shock", "SA-64")] = 10
    rest_turn_fatigue: Annotated[Bonus, setting("Fatigue cleared by a Rest Turn", "SA-80")] = 2
    night_health: Annotated[Margin, setting("Health restored by a night's sleep", "SA-81")] = 2
    wounded_night_health: Annotated[Margin, setting("Health restored by a night's sleep, if Wounded", "SA-81")] = 1
