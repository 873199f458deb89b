"""A fight among the acts. Its start is one, to which every move adds what it does to the sheets. Its end is another."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import reverse

from campaigns.acts.commands import summon
from campaigns.acts.kinds import KINDS
from campaigns.models import Act, Change, Member
from campaigns.stage.showing import uncover_fight
from play.fights import loot
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.engine.errors import Illegal

KIND = "fight"

aftermaths: list[Callable[[Fight], Iterable[Act]]] = [loot.takings]
"""Each finds standing acts that hold only while a fight stays over."""
ended = Signal()
"""Sent with `fight` and `board` within the act that ends a fight, and again if undo goes back to an earlier end."""
reopened = Signal()
"""Sent with `fight` within the act by which a finished fight goes on."""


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
    uncover_fight(fight.campaign)


def aftermath_of(fight: Fight) -> list[Act]:
    return [act for find in aftermaths for act in find(fight)]


def refuse_after_aftermath(fight: Fight) -> None:
    if later := aftermath_of(fight):
        named = ", ".join(f"“{act}”" for act in later[:3])
        if fight.is_in_place:
            raise Illegal(f"{named} came after its end. Undo can take that back, and Fight! starts a new fight.")
        raise Illegal(f"{named} followed from its end. Take that back first, on the party's page.")


def record_end_or_reopening(fight: Fight, board: Battlefield[Any]) -> None:
    writer, key = fight.campaign.act, fight.campaign.acts.get(pk=opening_act(fight).pk).key
    writer.entitle(f"“{fight}” goes on" if fight.is_open else f"“{fight}” ends")
    writer.leave_to_the_gm()
    writer.changed(KINDS[KIND], key, {"is_open": not fight.is_open}, {"is_open": fight.is_open})
    if fight.is_open:
        refuse_after_aftermath(fight)
        loot.withdraw(fight)
        uncover_fight(fight.campaign)
        reopened.send(Fight, fight=fight)
    else:
        leave_aftermath(fight, board)
    call_screens(fight)


def leave_aftermath(fight: Fight, board: Battlefield[Any]) -> None:
    loot.offer_at_the_end(fight, board)
    ended.send(Fight, fight=fight, board=board)


def call_screens(fight: Fight, with_summary: bool = True) -> None:
    """Take every screen to a place's fight while it is open, and back to the place once it isn't."""
    if fight.is_in_place:
        place = reverse("stage", args=[fight.campaign_id]) + (f"?after={fight.pk}" if with_summary else "")
        summon(Member.onlooker(fight.campaign), fight.get_absolute_url() if fight.is_open else place, fight.name)


def ends_and_reopenings(fight: Fight) -> QuerySet[Change]:
    """Those that stand."""
    assert fight.act
    changes = fight.campaign.changes.filter(kind=KIND, record=fight.act.key, act__is_taken_back=False)
    return changes.exclude(act=fight.act)


def last_end(fight: Fight) -> Change | None:
    return next((one for one in ends_and_reopenings(fight).order_by("-pk") if not one.values["is_open"][1]), None)
