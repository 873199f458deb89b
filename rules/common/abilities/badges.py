"""Conditions, and whatever else lasts for a while, as they show on a token, a card and a sheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.model import ActiveEffect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.scene import Badge, Status
from rules.common.wording import capitalized, counted

GLYPHS = {
    "prone": "down", "unconscious": "sleep", "asleep": "sleep", "stasis": "sleep",
    "blind": "eye", "blinded": "eye", "unaware": "unaware", "deafened": "sound",
    "restrained": "chain", "bound": "chain", "dazed": "stars", "stunned": "stars", "impaired": "stars",
    "frightened": "alarm", "panicked": "alarm", "exposed": "target", "slowed": "hourglass", "exhausted": "hourglass",
    "bleeding": "drop", "poisoned": "flask", "diseased": "flask", "infected": "flask",
    "burning": "flame", "chilled": "snow",
}  # fmt: skip
"""For the systems' conditions, by key. Each is a symbol in `static/conditions.svg`, as are "other" and "spark"."""
_UNTIL = {"fight": "this fight", "rest": "until a rest", "roll": "until shaken off"}


def time_left(minutes: int) -> str:
    """
    >>> time_left(1), time_left(150), time_left(2 * 24 * 60 + 61)
    ('1 minute', '2 hours 30 minutes', '2 days 1 hour')
    """
    parts = [(minutes // (24 * 60), "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute")]
    return " ".join([counted(number, unit) for number, unit in parts if number][:2])


def _timed(badge: Badge, active: ActiveEffect | None, clock: int) -> Badge:
    if active is None:
        return badge
    if active.lasts.ends == "rounds":
        return replace(badge, left=counted(active.lasts.count, "round"), rounds=active.lasts.count)
    if active.lasts.ends == "minutes":
        return replace(badge, left=time_left(max(1, active.until - clock)))
    return replace(badge, left=_UNTIL.get(active.lasts.ends, ""))


def _tag_for(name: str, tags: Sequence[str]) -> str:
    """A system's own tag may say more than the name, as "Bleeding 2" does."""
    return next((tag for tag in tags if f"{tag} ".startswith(f"{name} ")), "")


def _badges(board: Battlefield[Any], fighter: Combatant, tags: Sequence[str], with_figures: bool) -> Iterator[Badge]:
    rules, timers = abilities_of(board), {one.condition: one for one in fighter.active}
    for key, name in rules.conditions.items():
        if rules.has_condition(fighter, key):
            label = _tag_for(capitalized(name), tags) or capitalized(name)
            yield _timed(Badge(label, key, glyph=GLYPHS.get(key, "other")), timers.get(key), board.clock)
    for one in fighter.active:
        if one.granted or one.condition in rules.conditions:
            continue
        if one.condition:
            yield _timed(Badge(one.name, one.condition, emblem=one.icon), one, board.clock)
        # The name of a foe's ability is one of its figures.
        elif with_figures or one.name in tags:
            yield _timed(Badge(one.name, glyph="spark"), one, board.clock)


def with_badges(board: Battlefield[Any], fighter: Combatant, status: Status, with_figures: bool) -> Status:
    if not (status.tags or fighter.active) or status.tone == "gone":
        return status
    badges = tuple(dict.fromkeys(_badges(board, fighter, status.tags, with_figures)))
    return replace(status, badges=badges) if badges else status
