"""The numbers that a campaign may change."""

from typing import Annotated

from msgspec import Struct

from rules.common.numbers import setting


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    starting_advances: Annotated[int, setting("Starting advances", "PC-1", 0, 999)] = 60
    always_passes: Annotated[int, setting("Highest roll that always succeeds", "PC-2", 0, 50)] = 5
    always_fails: Annotated[int, setting("Lowest roll that always fails", "PC-2", 51, 100)] = 96
    shadow_bonus: Annotated[int, setting("Bonus to sneak in dim light", "PC-3", 0, 60)] = 20
    most_advantage: Annotated[int, setting("Most Advantage", "PC-4", 1, 99)] = 10
    advantage_bonus: Annotated[int, setting("Bonus for each Advantage", "PC-4", 0, 100)] = 10
    assess_gain: Annotated[int, setting("Advantage gained by Assessing", "PC-6", 0, 20)] = 2
    great_assess_sl: Annotated[int, setting("SL at which Assessing gains 1 more", "PC-6", 1, 20)] = 6
    prepared_bonus: Annotated[int, setting("Bonus to a Prepared defence", "PC-7", 0, 100)] = 20
    point_blank: Annotated[int, setting("Bonus at Point Blank", "PC-10", 0, 100)] = 40
    short_range: Annotated[int, setting("Bonus at short range", "PC-10", 0, 100)] = 20
    long_range: Annotated[int, setting("Penalty at long range", "PC-10", 0, 100)] = 10
    extreme_range: Annotated[int, setting("Penalty at extreme range", "PC-10", 0, 100)] = 30
    least_wounds: Annotated[int, setting("Fewest Wounds that a hit takes", "PC-13", 1, 10)] = 1
    beyond_bonus: Annotated[int, setting("Added to a Critical roll for each Wound beyond 0", "PC-15", 0, 100)] = 10
    stunned_penalty: Annotated[int, setting("Penalty for each Stunned", "PC-20", 0, 100)] = 10
    prone_bonus: Annotated[int, setting("Bonus in melee against the Prone", "PC-20", 0, 100)] = 20
