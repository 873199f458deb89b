"""Tonight's list, and a scene's handouts and leads."""

from pathlib import PurePath

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import pictures
from campaigns.journal.deleting import check_room_for_a_page
from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.models import Member, Page
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from evenings.scenes import cues, playing
from evenings.scenes.forms import CueForm, HandoutForm
from evenings.scenes.models import HANDOUT
from evenings.scenes.views.scenes import dialog, find_scene
from rules.engine.errors import Malformed


@for_gms(READ)
def tonight(request: HttpRequest, member: Member) -> HttpResponse:
    return fragment(request, member, "scenes/tonight_tab.html", rows=cues.listed(member.campaign))


@for_gms(BOTH)
def add(request: HttpRequest, member: Member, key: str = "") -> HttpResponse:
    scene = find_scene(member, key) if key else None
    form = CueForm(member.campaign, scene, sent(request))
    if not form.is_valid():
        title = "This scene leads to" if scene else "Add to tonight"
        return dialog(request, member, form, title, buttons={"add": "Add"})
    kind, _, target = form.cleaned_data["what"].partition(":")
    cues.add(member.campaign, kind, target, scene)
    return done(request)


@reencode_before_lock("upload", HandoutForm.declared_fields["upload"])
@for_gms(BOTH)
def add_handout(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    scene, form = find_scene(member, key), HandoutForm(member.campaign, sent(request), request.FILES or None)
    if not form.is_valid():
        return dialog(request, member, form, "Add a handout", buttons={"add": "Add"})
    given = form.cleaned_data
    if given["upload"]:
        title = given["title"] or PurePath(str(form["upload"].data)).stem[:100]
        given["page"] = _page_of_picture(member, title, given["upload"]).key
    cues.add(member.campaign, HANDOUT, given["page"], scene)
    return done(request)


def _page_of_picture(gm: Member, title: str, webp: bytes) -> Page:
    """So that players can find it again in the journal, after the scene."""
    check_room_for_a_page(gm.campaign)
    page = gm.campaign.pages.create(author=gm, title=title)
    page.body = f"![]({pictures.store(gm.campaign, webp, page).get_absolute_url()})"
    page.save()
    return page


@for_gms(WRITE)
def change(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    cue = get_object_or_404(member.campaign.cues, key=key)
    match request.POST.get("do"):
        case "up":
            cues.move(member.campaign, cue, -1)
        case "down":
            cues.move(member.campaign, cue, 1)
        case "remove":
            cue.delete()
        case "hand-out" if cue.kind == HANDOUT:
            playing.hand_out(member.campaign, cue)
        case _:
            raise Malformed("You can't do that with this one.")
    return done(request)


@for_gms(WRITE)
def clear_shown(request: HttpRequest, member: Member) -> HttpResponse:
    member.campaign.cues.filter(scene=None, is_shown=True).delete()
    return done(request)
