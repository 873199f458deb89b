"""A scene in play: on the stage, with people coming and going, and handouts given."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.journal.on_stage import share
from campaigns.live.fragments import render
from campaigns.log import speakers
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member, Page
from campaigns.stage import showing
from campaigns.stage.kinds import Showable, register
from evenings.scenes.act_kinds import CUE, PRESENCE
from evenings.scenes.making import first_picture
from evenings.scenes.models import HANDOUT, Cue, Scene, ScenePerson
from play.checks import rivals
from rules.engine.errors import Stale
from rules.engine.events import Event, Line

KIND = "scene"


class Handout(NamedTuple):
    cue: Cue
    page: Page

    @property
    def picture(self) -> str:
        return first_picture(self.page)


def scene_on_stage(campaign: Campaign) -> Scene | None:
    """The one that is on top, or that only a page or a shop lies over."""
    for layer in reversed(showing.layers(campaign)):
        if layer.kind.name not in ("page", "shop"):
            return campaign.scenes.filter(key=layer.key).first() if layer.kind.name == KIND else None
    return None


def is_on_stage(campaign: Campaign, scene: Scene) -> bool:
    return scene_on_stage(campaign) == scene


def _introduce(campaign: Campaign, person: ScenePerson) -> None:
    line = Line(f"{person} is here.", tone="quiet", met=person.name)
    log.record(campaign, [Event(line, line)], person.scene.topic)


def show_scene(gm: Member, scene: Scene) -> None:
    campaign = gm.campaign
    campaign.act.entitle(f"The scene “{scene}”")
    if not is_on_stage(campaign, scene):
        log.note(campaign, scene.title, tone="heading", topic=scene.topic)
        for person in scene.people.filter(is_present=True):
            _introduce(campaign, person)
    showing.show(gm, KIND, scene.key)


def set_present(campaign: Campaign, person: ScenePerson, is_present: bool) -> None:
    """It is an act only on the stage. Elsewhere it is preparation, of which players must learn nothing."""
    if person.is_present == is_present:
        return
    if is_on_stage(campaign, person.scene):
        if is_present:
            _introduce(campaign, person)
        else:
            log.note(campaign, f"{person} leaves.", topic=person.scene.topic)
        PRESENCE.set(campaign, person, is_present)
    else:
        with campaign.act.unrecorded():
            PRESENCE.set(campaign, person, is_present)


def handouts_of(scene: Scene, member: Member) -> list[Handout]:
    """Those whose pages this member may read."""
    cues = list(scene.cues.filter(kind=HANDOUT))
    readable = Page.objects.readable_by(member).filter(is_deleted=False, key__in=[cue.target for cue in cues])
    pages = {page.key: page for page in readable}
    return [Handout(cue, pages[cue.target]) for cue in cues if cue.target in pages]


def hand_out(campaign: Campaign, cue: Cue) -> None:
    if not (cue.scene and (page := campaign.pages.filter(key=cue.target, is_deleted=False).first())):
        raise Stale("That page has been deleted.")
    if cue.is_shown and page.audience != Page.Audience.SECRET:
        raise Stale("That has been handed out already.")
    share(campaign, page)
    is_for_some = page.audience == Page.Audience.NAMED
    topic = cue.scene.topic if is_on_stage(campaign, cue.scene) else ""
    log.note(campaign, f"The GM hands out “{page}”.", tone="", topic=topic, secret=is_for_some)
    CUE.set(campaign, cue, True)


def draw_scene(scene: Scene, member: Member) -> SafeString:
    context = {
        "people": scene.people.filter(is_present=True),
        "handouts": [one for one in handouts_of(scene, member) if one.cue.is_shown],
    }
    return render("scenes/scene.html", {"campaign": member.campaign, "member": member, "scene": scene, **context})


class SceneOnStage(Showable):
    name, noun, icon = KIND, "Scene", "lyre"
    inputs = writes_to(Scene)

    def titles(self, campaign: Campaign) -> dict[str, str]:
        return dict(campaign.scenes.values_list("key", "title"))

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        return campaign.scenes.filter(key=key).values_list("title", flat=True).first() or ""

    def show(self, gm: Member, key: str) -> None:
        show_scene(gm, gm.campaign.scenes.get(key=key))

    def draw(self, member: Member, key: str) -> SafeString:
        return draw_scene(member.campaign.scenes.get(key=key), member)


def _speakers(member: Member) -> Iterator[speakers.Present]:
    if member.is_gm and (scene := scene_on_stage(member.campaign)):
        for person in scene.people.filter(is_present=True):
            yield speakers.Present(person.name, portrait=person.picture)


def _rivals(campaign: Campaign) -> Iterator[tuple[str, str]]:
    if scene := scene_on_stage(campaign):
        yield from scene.people.filter(is_present=True).values_list("key", "name")


register(SceneOnStage())
rivals.PEOPLE_FINDERS.append(_rivals)
speakers.FINDERS.append(_speakers)
