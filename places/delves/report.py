"""A delve's figures, in sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encounters.forecasts.delve_job import TRIAL_RUNS, DelveJob
from places.delves.outline import Outline, title_of
from rules.common.delves.stats import Change, LegStats, change_from_resting
from rules.common.recovery import Recovery
from rules.common.wording import in_a_list
from rules.engine.odds import percent

_NOTABLE = 0.1
_NO_DIFFERENCE = "no difference beyond chance"
_FIGURES = {"Any death": "any death", "Victory": "getting through", "Anyone falls": "anyone falling"}


class Advice(NamedTuple):
    text: str
    stop: int | None = None
    """The group before which to mark the rest, if it is worth marking."""


def arrival(leg: LegStats, title: str, party: int) -> str:
    counts = [f"{label} {value}" for label, value, maximum in leg.arrival if value and not maximum]
    pools = [f"{label} {value} of {maximum}" for label, value, maximum in leg.arrival if maximum and value < maximum]
    if leg.standing < party:
        pools.insert(0, f"{leg.standing} of {party} standing")
    how = [f"{word} {in_a_list(parts)}" for word, parts in (("at", counts), ("with", pools)) if parts]
    return f"They reach {title} {', '.join(how) or 'fresh'}."


def remarks(leg: LegStats, titles: Sequence[str]) -> Iterator[str]:
    if leg.reached.value < 1:
        yield f"They get this far in {percent(leg.reached.value)} of delves."
    if leg.rest_refused.hits:
        yield f"The rules refuse the rest {_how_often(leg.rest_refused.value)}."
    own = leg.fought[leg.stop].value if leg.stop in leg.fought else 0
    if own <= 1 - _NOTABLE:
        yield f"These have been fought already {_how_often(1 - own)}."
    for group, share in leg.fought.items():
        if group != leg.stop and share.value >= _NOTABLE:
            yield f"They also run into {titles[group]} {_how_often(share.value)}."
    if leg.supplies_used >= _NOTABLE:
        yield f"They use {leg.supplies_used:.1f} of their supplies, on average."
    if (unfinished := leg.cost.unfinished) >= len(leg.legs) / 50:
        yield f"A fight here is never decided {_how_often(unfinished / len(leg.legs))}, which ends the delve."


def _how_often(share: float) -> str:
    return "every time" if share == 1 else f"{percent(share)} of the time"


def _effect(change: Change, is_plural: bool = False) -> str:
    before, after = change.without.value, change.rested.value
    verb = ("cut" if after < before else "raise") + ("" if is_plural else "s")
    return f"{verb} {_FIGURES[change.title]} from {percent(before)} to {percent(after)}"


def advice(job: DelveJob, outline: Outline, recovery: Recovery) -> Iterator[Advice]:
    """For a job that is done."""
    planned, heroes = job.runs[job.rests], outline.heroes
    marked = [(kind, group) for group in outline.groups if (kind := recovery.rest(group.rest))]
    if marked and (unrested := job.runs.get(job.unrested)):
        many = len(marked) > 1
        subject = f"Your {len(marked)} rests" if many else f"{marked[0][0].name} before {title_of(marked[0][1])}"
        change = change_from_resting(unrested, planned, heroes)
        effect = _effect(change, many) if change else f"{'make' if many else 'makes'} {_NO_DIFFERENCE}"
        yield Advice(f"{subject} {effect}.")
    kind = recovery.rest(job.trying)
    if kind and job.best is not None and len(rested := job.runs[job.with_rest(job.best)]) > TRIAL_RUNS:
        # The runs by which it was picked would flatter it.
        change = change_from_resting(planned, rested, heroes, skipping=TRIAL_RUNS)
        if change and change.is_for_the_better:
            yield Advice(f"{kind.name} before {title_of(outline.groups[job.best])} {_effect(change)}.", job.best)
        else:
            yield Advice(f"{kind.name} makes {_NO_DIFFERENCE} wherever{' else' if marked else ''} it was tried.")
