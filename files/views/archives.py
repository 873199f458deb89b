"""The page of files, and a whole campaign as one."""

from collections.abc import AsyncIterator
from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.members.access import READ, for_gms, founder_of
from campaigns.models import Member
from campaigns.web.pages import page
from campaigns.web.replies import done, refused
from campaigns.web.throttle import TRANSFERS
from campaigns.web.uploads import UploadField, UploadProgress, file_in, file_name
from files.archive import exporting, importing
from rules.engine.errors import Refused


class ArchiveUploadForm(forms.Form):
    file = UploadField(importing.MAX_BYTES, "a campaign", ".zip", label="The campaign's archive")


@for_gms(READ)
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "files/overview.html")


@for_gms(READ)
def download_archive(request: HttpRequest, member: Member) -> HttpResponse:
    TRANSFERS.spend(member.account_id)
    exporting.export_campaign(member, file := TemporaryFile())  # noqa: SIM115 (the response closes it)
    file.seek(0)
    return StreamedDownload(file, as_attachment=True, filename=file_name(member.campaign.name, "zip"))  # type: ignore[return-value]


class StreamedDownload(FileResponse):
    """A file that is sent a block at a time. Django's own would be read whole into memory under ASGI."""

    block_size = 2**20

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for block in self:
            yield block


@login_required
def upload_archive(request: HttpRequest) -> HttpResponse:
    account = founder_of(request)
    if request.method != "POST":
        return render(request, "files/import_campaign.html", {"form": ArchiveUploadForm()})
    form = ArchiveUploadForm(request.POST, request.FILES)
    try:
        TRANSFERS.spend(account.pk)
        gm = importing.import_campaign(file_in(form), account, UploadProgress(request))
    except Refused as refusal:
        return refused(request, refusal)
    messages.success(request, f"“{gm.campaign.name}” has been imported. Give each player the link to their seat.")
    return done(request, reverse("people", args=[gm.campaign_id]))


@login_required
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse(UploadProgress(request).latest)
