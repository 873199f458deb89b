"""A fight in a recap: whom the players saw in it, and how it came out."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from campaigns import log
from campaigns.markdown.escaping import literal
from evenings.recaps.swings import split
from evenings.recaps.wording import listed, several
from play.fights.resolver import state_of
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.wording import capitalized, with_article
from rules.registry import AnySystem

GLIMPSES = 12
"""Revisions that are read to learn which foes were seen, however long the fight."""
_OUTCOMES = {"party": "and won", "foes": "and lost", "draw": "and neither side won"}


def told_revisions(fight: Fight) -> list[int]:
    """Those that stand and that told the players anything. The GM's secret moves leave no trace in this list."""
    lines = log.for_audience(fight.campaign, gm=False).filter(topic=fight.topic, mark__gt=0)
    return list(lines.order_by("mark").values_list("mark", flat=True).distinct())


def everyone_on(board: Battlefield[Any]) -> dict[str, Combatant]:
    return board.fighters | board.departed


def seen_foes(fight: Fight) -> dict[str, Combatant]:
    """The foes whom the players saw, as they last saw them. One glimpsed only between two readings is left out."""
    told = told_revisions(fight)
    read = [told[part[-1]] for part in split(range(len(told)), GLIMPSES)]
    revisions = [fight.revisions.order_by("pk").first(), *fight.revisions.filter(pk__in=read).order_by("pk")]
    seen: dict[str, Combatant] = {}
    for revision in [*revisions, fight.head]:
        everyone = everyone_on(state_of(fight, revision).board)
        seen |= {id: one for id, one in everyone.items() if one.side == "foes" and not one.is_hidden}
    return seen


def _band(foes: Iterable[Combatant], system: AnySystem) -> str:
    """By the names that players know, with "Bandit 1" and "Bandit 2" counted together."""
    names = [foe.name for foe in foes]
    counts = Counter(re.sub(r" \d+$", "", name) for name in names)
    # Any other name may be a person's own, which takes no article.
    common = {entry.name for entry in system.starter_entries()}
    ones = {kind: with_article(kind) if kind in common or kind not in names else kind for kind in counts}
    return listed(literal(several(count, kind) if count > 1 else ones[kind]) for kind, count in counts.items())


def _given_up(foes: Collection[Combatant], system: AnySystem) -> list[str]:
    bands = {"yielded": [one for one in foes if one.has_yielded], "fled": [one for one in foes if one.has_fled]}
    return [
        f"All of them {how}." if len(band) == len(foes) > 1 else f"{capitalized(_band(band, system))} {how}."
        for how, band in bands.items()
        if band
    ]


def account_of(fight: Fight) -> tuple[str, set[str]]:
    """A paragraph, and the pieces whose deaths it tells of. It can raise `Unreadable`."""
    system, foes = fight.campaign.system, seen_foes(fight)
    against = _band(foes.values(), system) or "foes whom they never saw"
    board = state_of(fight, fight.head).board
    if fight.is_open and not board.outcome:
        return f"The party was still fighting {against} when the evening ended.", set()
    rounds, unit = max(board.round, 1), system.round_name.lower()
    length = f"a single {unit}" if rounds == 1 else f"{rounds} {unit}s"
    sentences = [f"The party fought {against} for {length}, {_OUTCOMES[board.outcome or 'draw']}."]
    sentences += _given_up(foes.values(), system)
    fallen = defaultdict[bool, list[Combatant]](list)
    for one in everyone_on(board).values():
        if one.side == "party" and one.has_fallen:
            fallen[one.is_dead].append(one)
    if fallen[False]:
        verb = "was" if len(fallen[False]) == 1 else "were"
        sentences.append(f"{listed(literal(one.name) for one in fallen[False])} {verb} down at the end.")
    if fallen[True]:
        sentences.append(f"**{listed(literal(one.name) for one in fallen[True])} died.**")
    return " ".join(sentences), {one.id for one in fallen[True]}
