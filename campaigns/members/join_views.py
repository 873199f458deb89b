"""What someone holding an invitation can do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.accounts import browser_sessions, signing_in
from campaigns.acts.commands import commanding
from campaigns.members import membership
from campaigns.members.forms import JoinForm
from campaigns.models import Account, Invitation
from campaigns.stage import showing
from campaigns.web import replies
from campaigns.web.throttle import JOININGS
from rules.engine.errors import Illegal, Refused

_CLAIM, _INVITATION = "seat_claim", "invitation"


def _revoked(request: HttpRequest) -> HttpResponse:
    text = "It has expired or been revoked. Ask your GM for a new one, or for a sign-in link if you have a seat."
    return replies.explain(request, "This invitation no longer works", text, 410)


def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := Invitation.objects.live().filter(token=token).first()):
        return _revoked(request)
    campaign, user = invitation.campaign, request.user
    if any(seat.campaign_id == campaign.pk for seat in browser_sessions.seats_in(request)):
        return redirect(campaign)
    account = user if isinstance(user, Account) and not user.is_seat else None
    form = JoinForm(request.POST or None, initial={"name": account.username[:40]} if account else {})
    if form.is_valid():
        try:
            JOININGS.spend(invitation.pk)
            signing_in.check_room(request, account)
            with commanding(campaign.pk) as campaign:
                member = membership.join(campaign, invitation, form.cleaned_data["name"], account)
        except Refused as refusal:
            form.add_error("name", str(refusal))
        else:
            signing_in.sign_in(request, member.account)
            return redirect(campaign)
    context = {"invitation": invitation, "form": form, "seats": membership.open_seats(campaign)}
    return render(request, "campaigns/join.html", context, status=replies.status_of(request))


@require_POST
def claim_seat(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := Invitation.objects.live().filter(token=token).first()):
        return _revoked(request)
    try:
        JOININGS.spend(invitation.pk)
        with commanding(invitation.campaign_id) as campaign:
            seats = {str(seat.pk): seat for seat in membership.open_seats(campaign)}
            if not (seat := seats.get(request.POST.get("seat", ""))):
                raise Illegal("That seat can't be taken. Someone with a password signs in with it.")
            signing_in.check_room(request, seat.account)
            membership.live_claims().filter(pk=request.session.get(_CLAIM, 0)).delete()
            request.session[_CLAIM] = membership.claim_seat(invitation, seat).pk
    except Refused as refusal:
        return replies.refused(request, refusal)
    request.session[_INVITATION] = invitation.get_absolute_url()
    return redirect("await-seat")


def await_seat(request: HttpRequest) -> HttpResponse:
    """The page that waits for a seat. It asks by POST, every two seconds, whether the GM has answered."""
    claim = membership.live_claims().filter(pk=request.session.get(_CLAIM, 0)).first()
    if request.method != "POST":
        context = {"claim": claim, "invitation": request.session.get(_INVITATION)}
        return render(request, "campaigns/await_seat.html", context)
    if claim is None:
        return replies.done(request, request.path)
    if not (claim.approved and claim.member.account.is_seat):
        return replies.done(request)
    claim.delete()
    signing_in.sign_in_to_seat(request, claim.member.account)
    campaign = claim.member.campaign
    return replies.done(request, showing.address_for_latecomer(campaign) or campaign.get_absolute_url())
