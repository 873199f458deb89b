"""Scenes as a GM makes them, and the stage as each screen gets it."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.accounts import links
from campaigns.models import Campaign
from evenings.scenes.models import Scene, ScenePerson
from tests.files.lived_in import png


def picture(name="ford.png"):
    return SimpleUploadedFile(name, png(), "image/png")


def send(visitor, route, *ids, **data):
    response = visitor.command(route, *ids, **data)
    assert response.status_code in (200, 204), response.text
    return response


def make(gm, title="The ferry", **data):
    send(gm, "new-scene", title=title, **data)
    return Scene.objects.first()


def add_person(gm, scene, name, **data):
    send(gm, "new-scene-person", scene.key, name=name, **data)
    return ScenePerson.objects.last()


def show(gm, kind, key):
    return send(gm, "show-on-stage", what=f"{kind}:{key}")


def stage(visitor):
    return visitor.get(visitor.url("stage"), follow=True).text


def go_back(gm):
    send(gm, "take-off-stage", what=re.search(r'/stage/back/".*?value="(.*?)"', stage(gm))[1])


def big_screen(gm):
    campaigns = Campaign.objects.filter(pk=gm.member.campaign_id)
    campaigns.filter(screen_token="").update(screen_token=links.new_screen_token())
    return Client().get(reverse("big-screen", args=[campaigns.get().screen_token])).text


def kinds_on(gm, *others):
    """What every screen, the big one too, says that the stage holds."""
    return {tuple(re.findall(r'data-stage="(\w+)"', text)) for text in (*map(stage, (gm, *others)), big_screen(gm))}
