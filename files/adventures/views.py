"""Exporting an adventure, importing one, and starting a campaign from one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.members.access import BOTH, READ, account_of, for_gms, founder_of
from campaigns.models import Member
from campaigns.web.pages import fragment, page
from campaigns.web.replies import done, refused
from campaigns.web.throttle import TRANSFERS
from campaigns.web.uploads import UploadProgress, download, file_in
from files.adventures import exporting, format, importing
from files.adventures.format import AdventureFile
from files.adventures.forms import AdventureUploadForm, ExportForm
from rules.engine.errors import Illegal, Refused


def _uploaded(request: HttpRequest, system_id: str | None = None) -> AdventureFile:
    TRANSFERS.spend(account_of(request).pk)
    return format.read(file_in(AdventureUploadForm(request.POST, request.FILES)).read(), system_id)


@for_gms(READ)
def export(request: HttpRequest, member: Member) -> HttpResponse:
    form = ExportForm(member.campaign, request.GET or None)
    if form.is_valid():
        TRANSFERS.spend(member.account_id)
        name, party = form.cleaned_data["name"], form.cleaned_data.get("party", ())
        try:
            return download(
                exporting.file_of(member.campaign, name, form.ticked, party), "application/json", name, "json"
            )
        except Illegal as refusal:
            form.add_error(None, str(refusal))
    return page(request, member, "files/adventures/export.html", form=form)


@for_gms(BOTH, locks=False)
def bring_in(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return fragment(request, member, "files/adventures/import.html", form=AdventureUploadForm())
    importing.bring_in(member, held := _uploaded(request, member.campaign.system_id), UploadProgress(request))
    messages.success(request, f"“{held.name}” has been imported.")
    return done(request, reverse("scenes", args=[member.campaign_id]))


@login_required
def start(request: HttpRequest) -> HttpResponse:
    account = founder_of(request)
    if request.method != "POST":
        return render(request, "files/adventures/start.html", {"form": AdventureUploadForm()})
    try:
        gm, players = importing.start_campaign(_uploaded(request), account, UploadProgress(request))
    except Refused as refusal:
        return refused(request, refusal)
    return done(request, reverse("seats" if players else "people", args=[gm.campaign_id]))
