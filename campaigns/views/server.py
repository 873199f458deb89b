"""Pages above any one campaign."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts import browser_sessions, links
from campaigns.creation import create_campaign
from campaigns.forms import CampaignForm
from campaigns.members import share_urls
from campaigns.members.access import account_of, founder_of, require_owner
from campaigns.models import Account
from campaigns.waiting import waiting_for
from campaigns.web.replies import status_of
from rules.registry import SYSTEMS


@login_required
def front(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    memberships = browser_sessions.seats_in(request)
    if len(memberships) == 1 and not account.can_start_campaigns:
        return redirect(memberships[0].campaign)
    waiting = {one.pk: len(waiting_for(one)) for one in memberships}
    context = {"memberships": memberships, "waiting": waiting, "systems": SYSTEMS.values()}
    return render(request, "campaigns/front.html", context)


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    account = founder_of(request)
    form = CampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new_campaign.html", {"form": form}, status=status_of(request))
    return redirect(
        "people", create_campaign(form.cleaned_data["name"], form.cleaned_data["system"], account).campaign_id
    )


@login_required
def server(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    others = [
        account for account in Account.objects.filter(is_superuser=False).order_by("username") if not account.is_seat
    ]
    if "invite" in request.POST:
        return render(
            request,
            "campaigns/server.html",
            {"accounts": others, "addresses": share_urls.addresses(request, links.founder_link())},
        )
    if request.method == "POST":
        for account in others:
            if str(account.pk) == request.POST.get("account"):
                account.may_start_campaigns = "allow" in request.POST
                account.save(update_fields=["may_start_campaigns"])
        return redirect("server")
    return render(request, "campaigns/server.html", {"accounts": others})
