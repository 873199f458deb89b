"""Foes and absent players' characters that play by themselves, one command a tick."""

from contextlib import suppress

from campaigns.acts.commands import commanding
from campaigns.live.chores import chore
from campaigns.models import Campaign
from play.fights.resolver import ALL_FOES, FightResolver
from rules.engine.errors import Unreadable


def _due(campaign: Campaign) -> list[FightResolver]:
    resolvers = []
    for fight in campaign.fights.filter(is_open=True, is_paused=False).select_related("head"):
        with suppress(Unreadable):
            resolvers.append(FightResolver(fight))
    return [resolver for resolver in resolvers if any(map(resolver.is_automatic, resolver.live.prompts))]


@chore
def tick(campaign_id: int) -> None:
    # Looked at first without the lock, because a command wakes every screen even if it does nothing.
    if not _due(Campaign.objects.get(pk=campaign_id)):
        return
    with commanding(campaign_id) as campaign:
        for resolver in _due(campaign):
            for prompt in resolver.live.prompts:
                if (answer := resolver.automatic_answer(prompt)) is not None:
                    resolver.live.answer(prompt.token, answer)
            resolver.commit(None)


def choices(resolver: FightResolver) -> list[tuple[str, str]]:
    pieces = [piece for piece in resolver.live.board.pieces.values() if piece.is_up]
    units = dict.fromkeys(piece.unit for piece in pieces if piece.unit)
    return [
        (ALL_FOES, "All foes"),
        *[(f"unit:{unit}", f"Unit: {unit}") for unit in units],
        *[(piece.id, piece.name) for piece in pieces],
    ]
