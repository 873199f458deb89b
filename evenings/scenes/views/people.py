"""The people in a scene: writing them, bringing them on and off, and what they can become."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import BOTH, WRITE, for_gms
from campaigns.models import Member
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.stage.views import follow
from campaigns.web.concurrent_edits import merge_with_saved
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import bestiary
from encounters.forms import QuickFightForm
from evenings.scenes import people, playing
from evenings.scenes.deleting import PEOPLE
from evenings.scenes.forms import PersonForm
from evenings.scenes.models import MAX_PEOPLE, ScenePerson
from evenings.scenes.views.scenes import dialog, find_scene, save_picture
from places.features import shown
from places.features.people import end_talk
from places.visit import open_visit
from play.fights import remembered
from rules.common.features import Person
from rules.engine.errors import Illegal


def _find(gm: Member, key: str) -> ScenePerson:
    people = ScenePerson.standing.filter(scene__is_deleted=False).select_related("scene")
    return get_object_or_404(people, scene__campaign=gm.campaign_id, key=key)


def _find_present(gm: Member, key: str) -> ScenePerson:
    person = _find(gm, key)
    if not (person.is_present and playing.is_on_stage(gm.campaign, person.scene)):
        raise Illegal(f"Players would learn of {person}. Show the scene and bring them on first.")
    return person


@reencode_before_lock("upload", PersonForm.declared_fields["upload"])
@for_gms(BOTH)
def new(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    scene = find_scene(member, key)
    if scene.people.count() >= MAX_PEOPLE:
        raise Illegal(f"A scene can have at most {MAX_PEOPLE} people.")
    form = PersonForm(sent(request), request.FILES or None, instance=ScenePerson(scene=scene, is_present=False))
    if not form.is_valid():
        return dialog(request, member, form, "Add a person", buttons={"present": "Present", "off": "Keep off stage"})
    person = form.save()
    save_picture(member, form)
    playing.set_present(member.campaign, person, "present" in request.POST)
    return done(request)


@reencode_before_lock("upload", PersonForm.declared_fields["upload"])
@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    form = PersonForm(sent(request), request.FILES or None, instance=_find(member, key))
    merge_with_saved(form)
    if not form.is_valid():
        removal = reverse("delete-scene-person", args=[member.campaign_id, key])
        return dialog(request, member, form, "Edit the person", removal=removal)
    form.save()
    save_picture(member, form)
    return done(request)


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    PEOPLE.delete(member, _find(member, key))
    return done(request)


@for_gms(WRITE)
def presence(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    playing.set_present(member.campaign, _find(member, key), "on" in request.POST)
    return done(request)


@for_gms(BOTH)
def contact(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    person, form = _find_present(member, key), forms.Form(sent(request))
    if keepers := {one.piece: one for one in people.contact_keepers(member.campaign)}:
        choices = [
            ("", "The party’s only"),
            *((piece, f"Also on {one.name}’s sheet") for piece, one in keepers.items()),
        ]
        form.fields["keeper"] = forms.ChoiceField(label="Whose", choices=choices, required=False)
    if not form.is_valid():
        advice = "The party’s contacts are under Holdings, with the settlements. Your notes stay secret."
        title = f"{person} becomes a contact"
        return dialog(request, member, form, title, advice=advice, buttons={"make": "Make a contact"})
    people.make_contact(member, person, keepers.get(form.cleaned_data.get("keeper", "")))
    return done(request)


@for_gms(BOTH)
def foe(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    campaign, person, form = member.campaign, _find_present(member, key), QuickFightForm(sent(request))
    if not form.is_valid():
        context = {"foes": bestiary.search(campaign, request.GET.get("q", "")), "form": form, "person": person}
        return fragment(request, member, "scenes/foe.html", fights=remembered.open_fights(campaign), **context)
    people.make_foe(member, person, bestiary.find(campaign, request.POST.get("foe", "")), form.cleaned_data["distance"])
    return follow(request, member)


@for_gms(WRITE)
def from_place(request: HttpRequest, member: Member) -> HttpResponse:
    visit = open_visit(member.campaign)
    person = shown.find(visit, member, request.POST.get("id", ""), Person)
    playing.show_scene(member, people.scene_for(visit, person))
    end_talk(visit, person)
    member.campaign.act.keep_in_lists()
    return follow(request, member)
