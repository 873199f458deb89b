"""Listing, writing and deleting scenes."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.stage.views import follow
from campaigns.web.concurrent_edits import merge_with_saved
from campaigns.web.pages import fragment, page, sent
from campaigns.web.replies import done
from evenings.scenes import cues, making, playing
from evenings.scenes.deleting import SCENES
from evenings.scenes.forms import PicturedForm, SceneForm
from evenings.scenes.models import Scene


def find_scene(gm: Member, key: str) -> Scene:
    return get_object_or_404(gm.campaign.scenes, key=key)


def dialog(request: HttpRequest, gm: Member, form: BaseForm, title: str, **context: Any) -> HttpResponse:
    return fragment(request, gm, "scenes/form.html", form=form, title=title, **context)


def save_picture(gm: Member, form: PicturedForm) -> None:
    if form.cleaned_data["upload"] or form.cleaned_data.get("drop_picture"):
        making.set_picture(gm.campaign, form.instance, form.cleaned_data["upload"])


@for_gms(READ)
def scenes(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "scenes/list.html", "scenes")


@for_gms(READ)
def scene(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    found = find_scene(member, key)
    return page(request, member, "scenes/preparing.html", f"preparing:{found.pk}", scene=found)


@reencode_before_lock("upload", SceneForm.declared_fields["upload"])
@for_gms(BOTH)
def new(request: HttpRequest, member: Member) -> HttpResponse:
    form = SceneForm(sent(request), request.FILES or None)
    if not form.is_valid():
        # Enter presses the first, and mustn't put a half-written scene on every phone.
        return dialog(request, member, form, "A new scene", buttons={"keep": "Keep for tonight", "show": "Show now"})
    typed = form.instance
    form.instance = made = making.make_scene(member.campaign, typed.title, typed.words, notes=typed.notes)
    save_picture(member, form)
    if "show" in request.POST:
        playing.show_scene(member, made)
        return follow(request, member)
    cues.add(member.campaign, playing.KIND, made.key)
    return done(request, made.get_absolute_url())


@reencode_before_lock("upload", SceneForm.declared_fields["upload"])
@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    form = SceneForm(sent(request), request.FILES or None, instance=find_scene(member, key))
    merge_with_saved(form)
    if not form.is_valid():
        removal = reverse("delete-scene", args=[member.campaign_id, key])
        return dialog(request, member, form, "Edit the scene", removal=removal)
    form.save()
    save_picture(member, form)
    return done(request)


@for_gms(WRITE)
def from_page(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    made = making.scene_from_page(member.campaign, get_object_or_404(member.campaign.pages, pk=id))
    return done(request, made.get_absolute_url())


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    SCENES.delete(member, find_scene(member, key))
    return done(request, reverse("scenes", args=[member.campaign_id]))
