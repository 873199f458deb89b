"""Roll tables, which are kept with the journal."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.journal import roll_tables
from campaigns.journal.deleting import TABLES
from campaigns.journal.roll_table_forms import RollTableForm
from campaigns.log import chat
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members, for_players
from campaigns.models import Member, RollTable
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from rules.common.folding import fold
from rules.engine.errors import Illegal, Malformed


def _check_room(member: Member) -> None:
    if len(roll_tables.names_for(member)) >= roll_tables.MAX_TABLES:
        raise Illegal(f"The campaign has reached its limit of {roll_tables.MAX_TABLES} tables. Delete one first.")


@for_members(READ)
def browse(request: HttpRequest, member: Member) -> HttpResponse:
    found = RollTable.objects.readable_by(member).values(
        "pk", "name", "is_shared", "is_deleted", "document__dice", "document__warnings"
    )
    tables = sorted(found, key=lambda table: (table["is_deleted"], fold(table["name"])))
    words = request.GET.get("q", "").strip()[:100]
    matching = [table for table in tables if fold(words) in fold(table["name"])]
    return page(request, member, "campaigns/tables/list.html", "rolls", tables=tables, matching=matching, words=words)


@for_members(READ)
def read(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    stored = get_object_or_404(RollTable.objects.readable_by(member), pk=id)
    is_outdated = member.is_gm and not stored.is_deleted and roll_tables.is_read_better_now(stored)
    return page(request, member, "campaigns/tables/page.html", f"rolls:{id}", stored=stored, is_outdated=is_outdated)


@for_gms(BOTH)
def write(request: HttpRequest, member: Member, id: int | None = None) -> HttpResponse:
    campaign = member.campaign
    if id is None:
        _check_room(member)
    stored = RollTable(campaign=campaign) if id is None else get_object_or_404(campaign.roll_tables, pk=id)
    if not (form := RollTableForm(sent(request), stored)).is_valid():
        return page(request, member, "campaigns/tables/form.html", form=form, **form.preview())
    form.save()
    return done(request, stored.get_absolute_url())


@for_gms(WRITE, locks=False)
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    # A preview is of what is on the screen, whoever has saved meanwhile.
    typed = request.POST.copy()
    typed.pop("seen", None)
    form = RollTableForm(typed, RollTable(campaign=member.campaign))
    return render(request, "campaigns/tables/preview.html", form.preview())


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    stored = get_object_or_404(member.campaign.roll_tables, pk=id)
    if "restore" not in request.POST:
        TABLES.delete(member, stored)
    elif stored.is_deleted:
        name = roll_tables.unused_name(stored)
        TABLES.restore(member, stored)
        if name != stored.name:
            messages.info(request, f"Another table is called “{stored.name}”, so this one is restored as “{name}”.")
    return done(request, reverse("roll-tables", args=[member.campaign_id]))


@for_players(WRITE)
def roll(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    stored = get_object_or_404(RollTable.objects.readable_by(member), pk=id, is_deleted=False)
    chat.MESSAGES.spend(member.pk)
    modifier = request.POST.get("modifier", "").replace("−", "-").replace(" ", "") or "0"
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", modifier):
        raise Malformed(f"“{modifier[:20]}” isn't a modifier. Try +2 or −1.")
    is_open = request.POST.get("how", "openly" if stored.is_shared else "secretly") == "openly"
    roll_tables.roll(
        member, roll_tables.TableRoll(stored, is_open, int(modifier), request.POST.get("typed", "").strip())
    )
    return done(request)
