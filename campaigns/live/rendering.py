"""What each socket of a room should now be showing."""

import logging
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import Http404
from django.utils import timezone

from campaigns.live.screens import Regions, Screen
from campaigns.models import Campaign, Member

logger = logging.getLogger(__name__)


class Viewer(NamedTuple):
    """A socket, as it was admitted."""

    member_id: int
    role: str
    screen: str
    session_key: str
    auth_hash: str
    looking_as: int = 0
    """The member through whose eyes a GM is looking."""
    screen_token: str = ""
    """What admitted a big screen, which has no member."""


def version_of(campaign_id: int) -> int | None:
    return Campaign.objects.filter(pk=campaign_id).values_list("version", flat=True).first()


def still_admitted(campaign_id: int, viewers: Collection[Viewer]) -> dict[Viewer, Member]:
    """A removal, a new role, a new password or a sign-out each ends a socket."""
    members = Member.objects.current().filter(campaign_id=campaign_id).select_related("account").in_bulk()
    sessions = Session.objects.filter(pk__in={viewer.session_key for viewer in viewers}, expire_date__gt=timezone.now())
    open_sessions = set(sessions.values_list("pk", flat=True))
    admitted = {
        viewer: member
        for viewer in viewers
        if (member := members.get(viewer.member_id))
        and (member.role, member.account.get_session_auth_hash()) == (viewer.role, viewer.auth_hash)
        and viewer.session_key in open_sessions
        and (not viewer.looking_as or (member.is_gm and viewer.looking_as in members))
    }
    for viewer in viewers:
        if viewer.looking_as and viewer in admitted:
            admitted[viewer] = admitted[viewer].looking_as(members[viewer.looking_as])
        if viewer.screen_token and (
            campaign := Campaign.objects.filter(pk=campaign_id, screen_token=viewer.screen_token).first()
        ):
            admitted[viewer] = Member.onlooker(campaign)
    return admitted


def is_current(campaign_id: int, version: int | None, viewers: Collection[Viewer]) -> bool:
    return version_of(campaign_id) == version and len(still_admitted(campaign_id, viewers)) == len(viewers)


def render_for(campaign_id: int, viewers: Collection[Viewer]) -> tuple[int | None, dict[Viewer, Regions]]:
    """The campaign's version, and the regions of each viewer who may still watch."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        return None, {}
    admitted = still_admitted(campaign_id, viewers)
    here = {viewer.member_id for viewer in admitted}
    screens: dict[str, Screen] = {}
    rendered = {}
    for viewer, member in admitted.items():
        member.campaign = campaign
        try:
            if viewer.screen not in screens:
                screens[viewer.screen] = Screen(campaign, viewer.screen, here)
            rendered[viewer] = screens[viewer.screen].regions_for(member)
        except Http404:
            continue
        except DatabaseError:
            raise
        except Exception:
            # One page's fault leaves that page as it was, and stops no other.
            logger.exception("The screen %s could not be rendered", viewer.screen)
            rendered[viewer] = {}
    return campaign.version, rendered
