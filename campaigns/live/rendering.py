"""What each socket of a room should now be showing."""

import logging
from collections.abc import Collection, Set
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import DatabaseError
from django.db.models import F
from django.http import Http404

from campaigns.accounts.links import campaign_for_screen
from campaigns.live.screens import VIEWER, Regions, Screen
from campaigns.memory import attached
from campaigns.models import Account, Campaign, Device, Member
from rules.engine.errors import Unreadable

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
    tab: str = ""
    """The screen of the pane that is open in the bar."""


@lru_cache(maxsize=4096)
def _auth_hash(password: str) -> str:
    return Account(password=password).get_session_auth_hash()


def _signed_in(session_keys: Set[str]) -> dict[str, Device]:
    return {device.session_id: device for device in Device.objects.live().filter(session__in=session_keys)}


def still_admitted(campaign_id: int, viewers: Collection[Viewer]) -> dict[Viewer, Member]:
    """A removal, a new role, a new password or a sign-out each ends a socket."""
    seats = Member.objects.current().filter(campaign=campaign_id).annotate(password=F("account__password"))
    members: dict[int, Any] = {member.pk: member for member in seats}
    devices = _signed_in({viewer.session_key for viewer in viewers})
    admitted: dict[Viewer, Member] = {
        viewer: copy(member)
        for viewer in viewers
        if (member := members.get(viewer.member_id))
        and (member.role, _auth_hash(member.password)) == (viewer.role, viewer.auth_hash)
        and viewer.session_key in devices
        and (not viewer.looking_as or (member.is_gm and viewer.looking_as in members))
    }
    for viewer, member in admitted.items():
        member.device = devices[viewer.session_key]
    for viewer in viewers:
        if viewer.looking_as and viewer in admitted:
            admitted[viewer] = admitted[viewer].looking_as(members[viewer.looking_as])
        if (
            viewer.screen_token
            and (campaign := campaign_for_screen(viewer.screen_token))
            and campaign.pk == campaign_id
        ):
            admitted[viewer] = Member.onlooker(campaign)
    return admitted


def render_for(campaign: Campaign, viewers: frozenset[Viewer], elsewhere: Set[int]) -> dict[Viewer, Regions]:
    """The regions of each viewer who may still watch."""
    seated = frozenset(viewer._replace(tab="") for viewer in viewers)
    members = campaign.memory.get(("admitted", seated), VIEWER, lambda: still_admitted(campaign.pk, seated))
    admitted = {viewer: member for viewer in viewers if (member := members.get(viewer._replace(tab="")))}
    here = frozenset(viewer.member_id for viewer in admitted).union(elsewhere)
    screen_named = cache(lambda name, is_pane: Screen(campaign, name, here, is_pane))
    rendered = {}
    for viewer, member in admitted.items():
        member = attached(member, campaign)
        member.watched_by = member.watched_by and attached(member.watched_by, campaign)
        try:
            rendered[viewer] = screen_named(viewer.screen, False).regions_for(member)
            if viewer.tab:
                # A pane whose subject has gone doesn't take the page with it.
                with suppress(Http404):
                    rendered[viewer] = screen_named(viewer.tab, True).regions_for(member) | rendered[viewer]
        except (Http404, Unreadable):
            # Its socket is closed, so the page loads again and says why.
            continue
        except DatabaseError:
            raise
        except Exception:
            # One page's fault leaves that page as it was, and stops no other.
            logger.exception("The screen %s could not be rendered", viewer.screen)
            rendered[viewer] = {}
    return rendered
