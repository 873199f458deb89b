"""Importing a spreadsheet: its page, its templates, the preview and the confirmation."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.acts.commands import commanding
from campaigns.members.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, page
from campaigns.web.replies import done
from campaigns.web.throttle import TRANSFERS
from campaigns.web.uploads import UploadProgress, download
from characters import catalogue
from characters.abilities.listing import abilities_in
from files.spreadsheets import column_mapping, entry_cells, import_preview
from files.spreadsheets.column_mapping import ColumnMapping
from files.spreadsheets.columns import Column, kinds_of, readable_columns
from files.spreadsheets.forms import SourceForm, chosen_mapping, fingerprints
from files.spreadsheets.import_preview import ImportPreview
from files.spreadsheets.worksheets import MAX_ROWS, Worksheet, letters
from rules.common.abilities.sentences import summary
from rules.common.entries import Entry
from rules.common.wording import in_words
from rules.engine.errors import Malformed
from rules.registry import AnySystem

SHOWN = 100
LARGE = 100_000
"""Bytes. Below this a preview costs too little to count, and each corrected column asks for one."""
PREVIEW = "files/spreadsheets/preview.html"


@for_gms(READ)
def import_page(request: HttpRequest, member: Member) -> HttpResponse:
    system = member.campaign.system
    kinds = [(kind.kind, kind.plural) for kind in kinds_of(system)]
    context = {"form": SourceForm(), "kinds": kinds, "usual": list(system.columns.example), "most": f"{MAX_ROWS:,}"}
    return page(request, member, "files/spreadsheets/import.html", **context)


@for_gms(READ)
def template(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    system = member.campaign.system
    if not (wanted := next((one for one in kinds_of(system) if one.kind == kind), None)):
        raise Http404
    return download(
        entry_cells.template(system, wanted), "text/csv; charset=utf-8", f"{system.name} {wanted.plural}", "csv"
    )


@for_gms(WRITE, locks=False)
def preview_or_import(request: HttpRequest, member: Member) -> HttpResponse:
    system, sent = member.campaign.system, request.POST
    if int(request.headers.get("Content-Length") or 0) > LARGE:
        TRANSFERS.spend(member.account_id)
    try:
        sheets = SourceForm(sent, request.FILES).sheets(system)
        stored = list(member.campaign.catalogue.all())
        entries, starters = [one.entry for one in stored], {one.slug for one in stored if one.is_starter}
        mapping = chosen_mapping(sheets, system, sent.dict(), entries)
        doubts = list(column_mapping.open_questions(mapping, system))
        read = (
            ImportPreview()
            if doubts
            else import_preview.read(mapping, system, entries, starters, UploadProgress(request))
        )
    except Malformed as error:
        return fragment(request, member, PREVIEW, doubts=[str(error)])
    marks = fingerprints(sheets, mapping)
    if "confirm" in sent and sent.get("seen") == marks["seen"] and read.changes:
        return _store(request, member, mapping, read)
    shown = _choices(sheets, mapping, system) | _outcome(read, mapping, system)
    return fragment(request, member, PREVIEW, doubts=doubts, marks=marks, has_moved="confirm" in sent, **shown)


def _store(request: HttpRequest, member: Member, mapping: ColumnMapping, read: ImportPreview) -> HttpResponse:
    UploadProgress(request)("Storing them")
    saving = catalogue.PreparedSave(member.campaign, read.changes)
    with commanding(member.campaign_id) as member.campaign:
        member.campaign.act.by = member
        saving.store(member)
    new = sum(one.effect == "new" for one in read.found)
    left_out = len({one.row for one in read.refusals})
    counts = f"{new:,} new, {len(read.changes) - new:,} updated"
    if left_out:
        counts += f", {left_out:,} left out"
    messages.success(request, f"{'The catalogue' if mapping.parts else mapping.kind.plural}: {counts}.")
    first = read.changes[0]
    return done(request, f"{reverse('catalogue', args=[member.campaign_id])}?kind={first.kind}#entry-{first.id}")


def _choices(sheets: list[Worksheet], mapping: ColumnMapping, system: AnySystem) -> dict[str, Any]:
    first = mapping.rows[:SHOWN]
    return {
        "mapping": mapping,
        "sheets": [worksheet.name for worksheet in sheets],
        "kind": mapping.kind.kind,
        "kinds": [(kind.kind, kind.plural) for kind in kinds_of(system)],
        "targets": [(path, column.title) for path, column in readable_columns(system, mapping.kind).items()],
        "sources": [
            {
                "place": place,
                "letter": letters(place),
                "heading": mapping.header.cell(place),
                "sample": next((row.cell(place) for row in first if row.cell(place)), ""),
                "path": mapping.columns[place].path if place in mapping.columns else "",
            }
            for place in mapping.places
        ],
    }


def _cells(entry: Entry, columns: list[Column], system: AnySystem, has_effects: bool) -> list[str]:
    cells = [in_words(value) for value in entry_cells.figures(entry, columns, system).values()]
    return [*cells, summary(abilities_in(system, entry) or ())] if has_effects else cells


def _outcome(read: ImportPreview, mapping: ColumnMapping, system: AnySystem) -> dict[str, Any]:
    columns = [column for column in mapping.columns.values() if column.path != "name" and not column.is_effect]
    has_effects = any(column.is_effect for column in mapping.columns.values())
    # Of a whole catalogue, the few rows that change are what matters.
    found = [one for one in read.found if one.effect != "unchanged"] if mapping.parts else read.found
    titles = [column.title for column in columns]
    return {
        "titles": [*titles, "Abilities"] if has_effects else titles,
        "rows": [(one, _cells(one.entry, columns, system, has_effects)) for one in found[:SHOWN]],
        "has_more": len(found) > SHOWN,
        "found": len(read.found),
        "counts": dict(Counter(one.effect for one in read.found)),
        "changes": len(read.changes),
        "refusals": read.refusals[:SHOWN],
        "more_refusals": len(read.refusals[SHOWN:]),
        "refused": len({one.row for one in read.refusals}),
        "notes": read.notes[:SHOWN],
    }
