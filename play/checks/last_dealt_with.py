"""Who was last being dealt with, so that the GM's forms start with them.

It is only a default, so it is kept in the cache and forgotten after a break in play.
"""

from typing import Any

from django.core.cache import cache
from django.dispatch import receiver

from campaigns import log
from campaigns.acts.commands import settling
from campaigns.models import Campaign, LogEntry, Member
from characters import roster
from rules.engine.live import Live


def _key(campaign: Campaign) -> str:
    return f"dealt-with:{campaign.pk}"


def deal_with(campaign: Campaign, piece: str) -> None:
    """Note that a character has spoken, rolled, moved or been asked."""
    cache.set(_key(campaign), piece, log.BREAK.total_seconds())


def last_dealt_with(campaign: Campaign) -> str:
    """Their piece, or nothing."""
    return str(cache.get(_key(campaign), ""))


def in_fight(campaign: Campaign, live: Live[Any]) -> str:
    """Whose turn it is, or else who was last dealt with. While several choose at once it is nobody's turn."""
    pieces = live.board.pieces
    awaited = {prompt.owner for prompt in live.prompts if prompt.owner in pieces}
    acting = getattr(live.fight.agenda[-1], "who", "") if live.fight.agenda else ""
    if acting in pieces:
        return str(acting)
    if len(awaited) == 1:
        return awaited.pop()
    return last if (last := last_dealt_with(campaign)) in pieces else ""


def _player_in(entry: LogEntry, speaker: Member) -> int | None:
    """The player who said a line, or to whom the GM whispered it. The GM mustn't learn of players' own whispers."""
    if entry.topic != "chat" or entry.between_players:
        return None
    return entry.recipient_id if speaker.is_gm else speaker.pk


@receiver(settling)
def note_who_spoke(campaign: Campaign, **kwargs: Any) -> None:
    by, lines = campaign.act.by, campaign.act.log_lines
    if by and lines and (player := _player_in(lines[-1], by)):
        own = [one for one in roster.living(campaign) if one.keeper_id == player]
        named = [one for one in own if lines[-1].gm_text.startswith(one.name)]
        if speakers := named or own:
            deal_with(campaign, speakers[0].piece)
