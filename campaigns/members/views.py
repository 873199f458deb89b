"""The GM's views for inviting, promoting and removing members."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.accounts import links
from campaigns.live.notify import notify
from campaigns.members import membership, share_urls
from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.members.forms import RoleForm
from campaigns.models import Member, Role
from campaigns.web.pages import fragment, page
from campaigns.web.replies import done
from rules.engine.errors import Illegal, Malformed, Stale

MAX_INVITATIONS = 10


def _role(request: HttpRequest) -> str:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Malformed("Choose GM, Player or Spectator.")
    return str(form.cleaned_data["role"])


def _find_member(member: Member, id: int) -> Member:
    return get_object_or_404(member.campaign.members.current(), pk=id)


@for_gms(READ)
def people(request: HttpRequest, member: Member) -> HttpResponse:
    invitations = [
        (one, share_urls.addresses(request, one.get_absolute_url())) for one in member.campaign.invitations.live()
    ]
    return page(request, member, "campaigns/people.html", "people", invitations=invitations, roles=Role.choices)


@for_gms(WRITE)
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    invitations = member.campaign.invitations
    invitations.exclude(pk__in=invitations.live()).delete()
    if invitations.count() >= MAX_INVITATIONS:
        raise Illegal(f"A campaign can have at most {MAX_INVITATIONS} invitations. Revoke one first.")
    invitations.create(role=_role(request))
    return done(request, reverse("people", args=[member.campaign_id]))


@for_gms(WRITE)
def revoke(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    member.campaign.invitations.filter(pk=id).delete()
    return done(request, reverse("people", args=[member.campaign_id]))


@for_gms(BOTH)
def change_role(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    other = _find_member(member, id)
    if request.method != "POST":
        return fragment(request, member, "campaigns/role.html", other=other)
    membership.change_role(other, _role(request))
    return done(request)


@for_gms(WRITE)
def remove(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    membership.remove(_find_member(member, id))
    return done(request)


@for_gms(READ)
def seats(request: HttpRequest, member: Member) -> HttpResponse:
    others = [seat for seat in membership.open_seats(member.campaign) if seat != member]
    return page(
        request,
        member,
        "campaigns/seats.html",
        "seats",
        seats=others,
        is_reachable=share_urls.addresses(request, "")[0].is_reachable,
    )


@for_gms(WRITE)
def seat_link(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    seat = _find_member(member, id)
    return render(
        request,
        "campaigns/seat_link.html",
        {"seat": seat, "addresses": share_urls.addresses(request, links.seat_link(seat))},
    )


@for_gms(WRITE)
def answer_claim(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    claims = membership.live_claims().filter(member__campaign=member.campaign, pk=id)
    if not (claims.update(approved=True) if "approve" in request.POST else claims.delete()[0]):
        # Lapsing is no command, so nothing else has taken its banner down.
        notify(member.campaign_id)
        raise Stale("That request has expired. They can ask again from the invitation.")
    return done(request)
