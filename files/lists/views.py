"""Downloading the catalogue, the ledger and the log, and importing a catalogue."""

from collections.abc import Callable, Iterator

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.acts.commands import commanding
from campaigns.members.access import BOTH, READ, for_gms, for_members
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from campaigns.web.throttle import TRANSFERS
from campaigns.web.uploads import UploadField, UploadProgress, download, file_in
from characters import catalogue
from files.lists import catalogue_files, csv_files
from files.snapshot import snapshot


class CatalogueUploadForm(forms.Form):
    file = UploadField(catalogue_files.MAX_BYTES, "a catalogue", ".json,.csv,.xlsx,.ods", label="An exported catalogue")


@for_members(READ)
def as_csv(
    request: HttpRequest, member: Member, title: str, rows: Callable[[Member], Iterator[csv_files.Cells]]
) -> HttpResponse:
    TRANSFERS.spend(member.account_id)
    with snapshot():
        content = csv_files.to_csv(rows(member), ";" if "semicolons" in request.GET else ",")
    return download(content, "text/csv; charset=utf-8", f"{member.campaign.name[:45]} {title}", "csv")


@for_gms(READ)
def download_list(request: HttpRequest, member: Member) -> HttpResponse:
    TRANSFERS.spend(member.account_id)
    campaign = member.campaign
    return download(catalogue_files.export(campaign), "application/json", f"{campaign.name[:45]} catalogue", "json")


@for_gms(BOTH, locks=False)
def import_catalogue(request: HttpRequest, member: Member) -> HttpResponse:
    """Preview or import a catalogue. The file is sent twice, so nothing is kept in between."""
    if request.method != "POST":
        return fragment(request, member, "files/lists/import.html", form=CatalogueUploadForm())
    TRANSFERS.spend(member.account_id)
    form = CatalogueUploadForm(request.POST, request.FILES)
    file, as_json = file_in(form), b""
    if file.name.lower().endswith((".csv", ".xlsx", ".ods")):
        entries, settings = catalogue_files.read_spreadsheet(member.campaign, file.read()), catalogue_files.NO_SETTINGS
    else:
        entries, settings = catalogue_files.read(member.campaign.system, as_json := file.read())
    arrival = catalogue_files.changes_from(member.campaign, entries, settings)
    if request.POST.get("confirm") != arrival.fingerprint:
        return render(request, "files/lists/changes.html", {"arrival": arrival, "is_stale": "confirm" in request.POST})
    UploadProgress(request)("Storing it")
    saving = catalogue.PreparedSave(member.campaign, arrival.added + arrival.replaced)
    pictures = catalogue_files.pictures_in(member.campaign, as_json, entries)
    with commanding(member.campaign_id) as member.campaign:
        member.campaign.act.by = member
        saving.store(member)
        pictures.store(member.campaign)
        arrival.settings.store(member.campaign)
    messages.success(
        request, f"The catalogue has been imported: {len(arrival.added):,} added, {len(arrival.replaced):,} replaced."
    )
    return done(request, reverse("catalogue", args=[member.campaign_id]))
