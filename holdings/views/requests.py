"""Answering a request, and withdrawing one."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.replies import done
from holdings import records, requests
from holdings.models import StoredRecord
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Request
from rules.engine.errors import Stale


def _waiting(member: Member, all_records: AllRecords, key: str) -> Request:
    if asked := all_records.one(Request, key):
        return asked
    get_object_or_404(StoredRecord.objects, campaign=member.campaign, kind=Request.kind, slug=key)
    raise Stale("That request has been answered or withdrawn already.")


@for_gms(WRITE)
def approve(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    all_records = records.load_records(member.campaign)
    requests.approve(member, all_records, _waiting(member, all_records, key))
    return done(request)


@for_players(WRITE)
def decline(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    all_records = records.load_records(member.campaign)
    asked = _waiting(member, all_records, key)
    if not (member.is_gm or requests.made_by(member, [asked])):
        raise PermissionDenied("Players can withdraw only their own requests.")
    requests.decline(member, all_records, asked)
    return done(request)
