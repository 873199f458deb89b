"""The health check, and starting a demo from the front page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.members.access import founder_of
from campaigns.models import Campaign
from rules.registry import SYSTEMS
from steelage.demo import make_demo, start_first_adventure


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@login_required
@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    account = founder_of(request)
    if "adventure" in request.POST:
        return redirect("seats", start_first_adventure(account).gm.campaign_id)
    system = SYSTEMS.get(request.POST.get("system", ""), next(iter(SYSTEMS.values())))
    return redirect("seats", make_demo(system, account).gm.campaign_id)
