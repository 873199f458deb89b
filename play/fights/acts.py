"""A fight among the acts. Its start is one, to which every move adds what it does to the sheets. Its end is another."""

from collections.abc import Callable, Iterable
from typing import Any

from campaigns.acts.kinds import KINDS
from campaigns.models import Act
from play.fights import loot
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.engine.errors import Illegal

KIND = "fight"

aftermaths: list[Callable[[Fight], Iterable[Act]]] = [loot.takings]
"""Each finds standing acts that hold only while a fight stays over."""


def opening_act(fight: Fight) -> Act:
    """Only its id is filled in, so that a move reads nothing. The caller saves the fight."""
    if fight.act_id is None:
        # It began before there were acts.
        fight.act = fight.campaign.acts.create(day=fight.campaign.day, title=fight.name, is_final=True)
    assert fight.act_id
    return Act(pk=fight.act_id)


def record_start(fight: Fight) -> None:
    writer = fight.campaign.act
    writer.entitle(f"The fight “{fight}”")
    fight.act = writer.saved()
    fight.save(update_fields=["act"])
    if fight.act:
        writer.changed(KINDS[KIND], fight.act.key, None, {"is_open": True})


def aftermath_of(fight: Fight) -> list[Act]:
    return [act for find in aftermaths for act in find(fight)]


def refuse_after_aftermath(fight: Fight) -> None:
    if later := aftermath_of(fight):
        named = ", ".join(f"“{act}”" for act in later[:3])
        raise Illegal(f"{named} came of its end. Take that back first, on the party's page.")


def record_end_or_reopening(fight: Fight, board: Battlefield[Any]) -> None:
    writer, key = fight.campaign.act, fight.campaign.acts.get(pk=opening_act(fight).pk).key
    writer.entitle(f"“{fight}” goes on" if fight.is_open else f"“{fight}” ends")
    writer.leave_to_the_gm()
    writer.changed(KINDS[KIND], key, {"is_open": not fight.is_open}, {"is_open": fight.is_open})
    if fight.is_open:
        refuse_after_aftermath(fight)
        loot.withdraw(fight)
    else:
        loot.offer_if_won(fight, board)
