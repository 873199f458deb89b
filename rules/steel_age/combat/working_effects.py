"""How a Working's effects change with when it is cast, and on what (SA-77 to SA-79)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.common.abilities.model import Duration, Effect
from rules.common.abilities.surroundings import DEEDS
from rules.common.clock import HOUR
from rules.steel_age.sheet.entries import CONDITIONS, Working

MINUTES_A_ROUND = 10
_NATURAL_ROUNDS = {"dazed": 1, "chilled": 2}
_LASTING = ("condition", "modifier", "reroll", "light", "night_sight")


def _with_effects(working: Working, change: Callable[[Effect], Effect]) -> Working:
    abilities = [
        replace(one, effects=tuple(map(change, one.effects))) if one.when == "use" else one for one in working.abilities
    ]
    return replace(working, abilities=tuple(abilities))


def _rounds_of(effect: Effect) -> int:
    """0 if it isn't counted in rounds."""
    if effect.does not in _LASTING or effect.lasts.ends not in ("now", "rounds"):
        return 0
    if effect.lasts.ends == "rounds":
        return effect.lasts.count
    return _NATURAL_ROUNDS.get(effect.about, 0) if effect.does == "condition" else 1


def _is_for_one_round(effect: Effect) -> bool:
    """A condition that is given no duration ends by its own rule (SA-59)."""
    return _rounds_of(effect) == 1 and not (effect.does == "condition" and effect.lasts.ends == "now")


def finished_in_closing(working: Working) -> Working:
    """What is given for one round lasts through the next, or it would never meet a melee."""
    if not any(map(_is_for_one_round, working.used_effects)):
        return working
    longer = Duration("rounds", 2)
    return _with_effects(working, lambda one: replace(one, lasts=longer) if _is_for_one_round(one) else one)


def on_the_surroundings(working: Working) -> Working:
    """With nobody to centre on, what it does to the surroundings is done around the caster."""
    return _with_effects(working, lambda one: replace(one, on_self=True) if one.does in DEEDS else one)


def as_set(working: Working) -> Working:
    """Out of a fight it lasts on the clock, and there are no squares for an area to cover."""

    def on_the_clock(effect: Effect) -> Effect:
        if rounds := _rounds_of(effect):
            return replace(effect, lasts=Duration("minutes", min(rounds * MINUTES_A_ROUND, HOUR), in_a_fight=rounds))
        is_endless = effect.does == "condition" and effect.lasts.ends == "now"
        if is_endless and effect.about == "prone":
            return replace(effect, lasts=Duration("fight"))
        is_held = is_endless and (effect.about in CONDITIONS or working.sustain)
        if is_held or (effect.does in _LASTING and effect.lasts.ends == "fight"):
            return replace(effect, lasts=Duration("minutes", HOUR))
        return effect

    timed = _with_effects(working, on_the_clock)
    abilities = [replace(one, on="target") if one.on == "area" else one for one in timed.abilities]
    return replace(timed, abilities=tuple(abilities), sustain=None)
