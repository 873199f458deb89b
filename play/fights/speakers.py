"""The foes and allies of open fights, whom the GM may speak as in chat."""

from collections.abc import Iterator

from campaigns.log.speakers import FINDERS, Present
from campaigns.models import Member
from play.fights import remembered
from play.fights.lookup import look_at_fight
from rules.common.setup import Entrant
from rules.engine.errors import Unreadable


def entrant_as_speaker(one: Entrant, is_hidden: bool) -> Present:
    true_name = one.name if is_hidden or one.name != one.name_for_players else ""
    return Present(one.name_for_players, one.emblem_for_players, one.side, true_name=true_name, is_hidden=is_hidden)


def in_open_fights(member: Member) -> Iterator[Present]:
    for id, _ in remembered.open_fights(member.campaign) if member.is_gm else ():
        try:
            resolver = look_at_fight(member.campaign, id)
            board = resolver.live.board
        except Unreadable:
            continue
        for one in board.fighters.values():
            if one.id not in resolver.controllers.characters:
                is_hidden = bool(one.hiding)
                true_name = one.true_name or (one.name if is_hidden else "")
                yield Present(one.name, one.emblem_for_players, one.side, true_name=true_name, is_hidden=is_hidden)
        yield from (entrant_as_speaker(one, is_hidden=True) for one in board.reserves)


FINDERS.append(in_open_fights)
