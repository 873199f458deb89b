"""Foes and absent players' characters that play by themselves, one command a tick."""

from collections.abc import Callable, Iterator

from campaigns.acts.commands import commanding
from campaigns.live.chores import CHORES, Chore
from campaigns.models import Campaign
from play.fights import remembered
from play.fights.lookup import look_at_fight, open_fight
from play.fights.piloting import ALL_FOES
from play.fights.resolver import FightResolver
from rules.engine.errors import Unreadable


def _due(
    campaign: Campaign, opened: Callable[[Campaign, int], FightResolver] = look_at_fight
) -> Iterator[FightResolver]:
    for id, _ in remembered.open_fights(campaign):
        try:
            resolver = opened(campaign, id)
        except Unreadable:
            continue
        if not resolver.fight.is_paused and any(map(resolver.is_automatic, resolver.live.prompts)):
            yield resolver


def is_due(campaign: Campaign) -> bool:
    return any(_due(campaign))


def _has_a_person(resolver: FightResolver) -> bool:
    return any(piece.is_up and not resolver.is_piloted(id) for id, piece in resolver.live.board.pieces.items())


def tick(campaign_id: int, is_watched: bool = True) -> bool:
    """Whether there was anything to do. A fight that is all on autopilot is never played out unwatched."""

    def due(fights: Iterator[FightResolver]) -> Iterator[FightResolver]:
        return (one for one in fights if is_watched or _has_a_person(one))

    # Looked at first without the lock, because a command wakes every screen even if it does nothing.
    if not any(due(_due(Campaign.objects.get(pk=campaign_id)))):
        return False
    with commanding(campaign_id) as campaign:
        for resolver in due(_due(campaign, open_fight)):
            for prompt in resolver.live.prompts:
                if (answer := resolver.automatic_answer(prompt)) is not None:
                    resolver.live.answer(prompt.token, answer)
            resolver.commit(None)
    return True


CHORES.append(Chore(is_due, tick))


def choices(resolver: FightResolver) -> list[tuple[str, str]]:
    pieces = [piece for piece in resolver.live.board.pieces.values() if piece.is_up]
    units = dict.fromkeys(piece.unit for piece in pieces if piece.unit)
    return [
        (ALL_FOES, "All foes"),
        *[(f"unit:{unit}", f"Unit: {unit}") for unit in units],
        *[(piece.id, piece.name) for piece in pieces],
    ]
