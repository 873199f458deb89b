"""The GM's side of a scene, on the stage and while it is prepared, and tonight's list."""

from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Member, Page
from encounters.models import Encounter
from evenings.scenes import cues, playing
from evenings.scenes.models import Cue, Scene, ScenePerson
from holdings.models import StoredRecord

_PREPARED = writes_to(Scene, Cue, Page, Encounter, StoredRecord)


def _tools(gm: Member, scene: Scene) -> SafeString:
    context = {
        "handouts": playing.handouts_of(scene, gm),
        "leads": cues.listed(gm.campaign, scene),
        "is_shown": playing.is_on_stage(gm.campaign, scene),
    }
    return render("scenes/tools.html", {"campaign": gm.campaign, "member": gm, "scene": scene, **context})


@on_screens("scene")
class SceneToolsPanel(Panel):
    def private(self, member: Member) -> Regions:
        if not member.is_gm:
            return {}
        scene = playing.scene_on_stage(self.campaign)
        return {"scene-tools": _tools(member, scene) if scene else SafeString()}


@on_screens("scene", "scenes")
class TonightPanel(Panel):
    inputs = _PREPARED

    def shared(self, gm: bool) -> Regions:
        return {"tonight": self.render("scenes/tonight.html", rows=cues.listed(self.campaign))} if gm else {}


@on_screens("tonight")
class TonightTabPanel(Panel):
    inputs = _PREPARED

    def shared(self, gm: bool) -> Regions:
        return {"tonight-tab": self.render("scenes/tonight.html", rows=cues.listed(self.campaign))} if gm else {}


@on_screens("scenes")
class ScenesPanel(Panel):
    inputs = writes_to(Scene, Cue)

    def admits(self, member: Member) -> bool:
        return member.is_gm

    def private(self, member: Member) -> Regions:
        tonight = set(self.campaign.cues.filter(scene=None, kind=playing.KIND).values_list("target", flat=True))
        scenes = self.campaign.scenes.defer("words", "notes")
        return {"scenes": self.render("scenes/tiles.html", scenes=scenes, tonight=tonight)}


@on_screens("preparing")
class PreparingPanel(Panel):
    inputs = _PREPARED | writes_to(ScenePerson)

    def admits(self, member: Member) -> bool:
        return member.is_gm

    def private(self, member: Member) -> Regions:
        scene = get_object_or_404(self.campaign.scenes, pk=self.key)
        return {"shown": playing.draw_scene(scene, member), "scene-tools": _tools(member, scene)}
