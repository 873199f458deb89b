"""Where the server's owner connects campaigns to their groups' chats."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from campaigns import log
from campaigns.acts.commands import commanding
from campaigns.members.access import BOTH, require_owner
from campaigns.models import Campaign, Role
from campaigns.web.replies import refused, status_of
from campaigns.web.throttle import RateLimit, TooFast
from evenings.inbox import messages, services
from evenings.inbox.models import Connection, UnsentMessage
from rules.engine.errors import Malformed

TESTS = RateLimit("test messages", 5)


class AddressForm(forms.Form):
    # As a password, it is neither put back on the page nor kept among the browser's drafts.
    address = forms.CharField(
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. It is never shown again.",
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            self.service = str(services.service_at(address).service_name)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
        return address


def _connect(campaign_id: int, form: AddressForm) -> None:
    with commanding(campaign_id) as campaign:
        # A new row, so that a late failure of the old address isn't laid to the new.
        Connection.objects.filter(campaign=campaign).delete()
        Connection.objects.create(campaign=campaign, address=form.cleaned_data["address"], service=form.service)
        log.note(
            campaign, f"The server's owner connects this campaign to {form.service}, for moves, requests and recaps."
        )


def _disconnect(campaign_id: int) -> None:
    with commanding(campaign_id) as campaign:
        UnsentMessage.objects.filter(campaign=campaign).delete()
        if Connection.objects.filter(campaign=campaign).delete()[0]:
            log.note(campaign, "The server's owner disconnects this campaign. It sends no more messages.")


@sensitive_post_parameters()
@login_required
@require_http_methods(list(BOTH))
def connections(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    in_use = Campaign.objects.filter(members__role=Role.GM, members__removed=None).distinct()
    campaigns = {str(one.pk): one for one in in_use.select_related("connection").order_by("name", "pk")}
    forms_by_id = {id: AddressForm(auto_id=f"%s-{id}") for id in campaigns}
    if (id := request.POST.get("campaign")) is not None:
        if not (campaign := campaigns.get(id)):
            raise Http404
        if "test" in request.POST or "again" in request.POST:
            try:
                TESTS.spend(id)
            except TooFast as refusal:
                return refused(request, refusal)
            if "test" in request.POST:
                messages.send_test(campaign)
            else:
                messages.send_again(campaign.pk)
            return redirect(f"{request.path}?tested={id}")
        if "disconnect" in request.POST:
            _disconnect(campaign.pk)
            return redirect("connections")
        forms_by_id[id] = form = AddressForm(request.POST, auto_id=f"%s-{id}")
        if form.is_valid():
            _connect(campaign.pk, form)
            return redirect("connections")
    rows = [(campaign, getattr(campaign, "connection", None), forms_by_id[id]) for id, campaign in campaigns.items()]
    context = {"rows": rows, "tested": request.GET.get("tested")}
    return render(request, "evenings/inbox/connections.html", context, status=status_of(request))
