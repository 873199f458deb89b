"""The numbers that a campaign may change."""

from typing import Annotated

from msgspec import Meta, Struct


def _setting(title: str, rule: str, low: int = 0, high: int = 100) -> Meta:
    return Meta(title=title, ge=low, le=high, extra={"rule": rule})


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    starting_advances: Annotated[int, _setting("Starting advances", "PC-1", high=999)] = 60
    always_passes: Annotated[int, _setting("Highest roll that always succeeds", "PC-2", high=50)] = 5
    always_fails: Annotated[int, _setting("Lowest roll that always fails", "PC-2", 51, 100)] = 96
    shadow_bonus: Annotated[int, _setting("Bonus to sneak in dim light", "PC-3", high=60)] = 20
    most_advantage: Annotated[int, _setting("Most Advantage", "PC-4", 1, 99)] = 10
    advantage_bonus: Annotated[int, _setting("Bonus for each Advantage", "PC-4")] = 10
    assess_gain: Annotated[int, _setting("Advantage gained by Assessing", "PC-6", high=20)] = 2
    great_assess_sl: Annotated[int, _setting("SL at which Assessing gains 1 more", "PC-6", 1, 20)] = 6
    prepared_bonus: Annotated[int, _setting("Bonus to a Prepared defence", "PC-7")] = 20
    point_blank: Annotated[int, _setting("Bonus at Point Blank", "PC-10")] = 40
    short_range: Annotated[int, _setting("Bonus at short range", "PC-10")] = 20
    long_range: Annotated[int, _setting("Penalty at long range", "PC-10")] = 10
    extreme_range: Annotated[int, _setting("Penalty at extreme range", "PC-10")] = 30
    least_wounds: Annotated[int, _setting("Fewest Wounds that a hit takes", "PC-13", 1, 10)] = 1
    beyond_bonus: Annotated[int, _setting("Added to a Critical roll for each Wound beyond 0", "PC-15")] = 10
    stunned_penalty: Annotated[int, _setting("Penalty for each Stunned", "PC-20")] = 10
    prone_bonus: Annotated[int, _setting("Bonus in melee against the Prone", "PC-20")] = 20
