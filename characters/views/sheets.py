"""Reading a sheet, editing it a section at a time, and its history."""

import secrets

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import escape

from campaigns import pictures
from campaigns.members.access import BOTH, READ, for_members, for_players
from campaigns.models import Member
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import fragment, page, sent
from campaigns.web.replies import done, is_htmx
from characters import editing, profile, roster
from characters.edit_forms import SectionForm, portrait_field
from characters.history import History
from characters.models import Character
from characters.panels import SheetPanel
from characters.sections import find_section, is_gms_alone, sections_of
from characters.sheet_layout import SheetLayout
from rules.common.comments import has_comments
from rules.common.fields import Section


def may_edit(member: Member, character: Character, section: Section) -> bool:
    # The form would show a borrower what only the character's player and the GM may read.
    if section is profile.PRIVATE or (section is profile.NOTES and has_comments(character.profile.notes)):
        return character.is_owned_by(member)
    has_field = member.is_gm or not all(is_gms_alone(field, character) for field in section.fields)
    return character.is_editable_by(member) and has_field


def section_form(request: HttpRequest, member: Member, character: Character, key: str, data: object) -> SectionForm:
    section = find_section(character, key)
    if not may_edit(member, character, section):
        is_private = section in (profile.NOTES, profile.PRIVATE)
        raise PermissionDenied(f"Only {'its player and ' if is_private else ''}the GM can change that.")
    row = "".join(filter(str.isalnum, request.GET.get("row", "")))[:20] or secrets.token_hex(4)
    return SectionForm(member, character, section, data, request.FILES or None, row if section.rows else "")


def save(form: SectionForm) -> None:
    member, changes = form.member, form.changes
    if webp := form.cleaned_data.get("portrait"):
        changes[profile.PORTRAIT] = pictures.store(member.campaign, webp).key
    elif form.cleaned_data.get("no_portrait"):
        changes[profile.PORTRAIT] = ""
    editing.apply(form.character, changes, member)
    if member.is_gm and "allow" in form.data:
        member.campaign.act.entitle(f"{member.campaign.act.description}. Allowed by the GM", secret=True)


@for_members(READ)
def sheet(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.readable(member, id)
    if character.stage:
        return redirect(character)
    return page(request, member, "characters/sheet.html", f"sheet:{id}", **_sheet_context(member, character))


@for_players(READ)
def own_sheet(request: HttpRequest, member: Member) -> HttpResponse:
    """The bar's pane: one's own sheet, or for a GM anyone's. Asked for as a page, it leads to that sheet."""
    own = roster.matching(member.campaign, lambda one: one.is_editable_by(member) and not (one.stage or one.is_retired))
    # The dead give way to whoever has taken their place.
    choices = sorted([one for one in own if not one.is_dead] or own, key=lambda one: one.player_id != member.pk)
    character = choices[0] if choices else None
    if (asked := request.GET.get("character", "")[:17]).isdecimal():
        character = roster.readable(member, int(asked))
    if not is_htmx(request):
        return redirect(character or member.campaign)
    if character is None or character.stage:
        return fragment(request, member, "characters/sheet_pane.html", choices=choices)
    regions = SheetPanel(member.campaign, character.pk, set()).private(member)
    context = _sheet_context(member, character)
    return fragment(request, member, "characters/sheet_pane.html", choices=choices, regions=regions, **context)


def _sheet_context(member: Member, character: Character) -> dict[str, object]:
    sections = {section.key: section for section in sections_of(character)}
    return {
        "character": character,
        "sections": sections,
        "layout": SheetLayout(),
        "editable": {key for key, section in sections.items() if may_edit(member, character, section)},
        "is_owner": character.is_owned_by(member),
    }


@reencode_before_lock("portrait", portrait_field())
@for_players(BOTH)
def edit(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    character = roster.editable(member, id)
    form = section_form(request, member, character, key, sent(request))
    member.campaign.act.undate()
    if form.section.rows and "remove" in request.POST:
        editing.apply(character, {f"{form.section.rows}.{form.row}": None}, member)
    elif form.is_valid():
        save(form)
    else:
        return fragment(request, member, "characters/section_form.html", form=form, character=character)
    return done(request)


@for_players(READ)
def balance(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    form = section_form(request, member, roster.editable(member, id), key, request.GET)
    form.full_clean()
    return HttpResponse(escape(form.balance))


@for_players(READ)
def history(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.owned(member, id)
    past = History(character)
    shown = Paginator(past.acts(), 50).get_page(request.GET.get("page"))
    values = past.values_of(list(shown))
    acts = [
        # A title that only sums up the rows would repeat them.
        (act, rows, not act.is_secret or (member.is_gm and act.title != past.summary(values[act.pk])))
        for act in shown
        if (rows := past.rows(values[act.pk]))
    ]
    return page(request, member, "characters/history.html", character=character, shown=shown, acts=acts)
