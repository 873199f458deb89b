"""The GM's list for tonight, and a scene's leads. Without a scene, each function is about tonight's list."""

from typing import Any, NamedTuple

from django.db.models import Max
from django.dispatch import receiver

from campaigns.models import Campaign
from campaigns.stage.kinds import KINDS, Showable
from campaigns.stage.showing import was_shown
from evenings.scenes.act_kinds import CUE
from evenings.scenes.models import HANDOUT, MAX_CUES, Cue, Scene
from rules.engine.errors import Illegal

CHOICES = {"scene": "Scenes", "place": "Places", "encounter": "Fights", "shop": "Shops", "page": "Journal pages"}


class Listed(NamedTuple):
    cue: Cue
    kind: Showable
    title: str


def titles_of(campaign: Campaign, kind: str) -> dict[str, str]:
    showable = KINDS["page" if kind == HANDOUT else kind]
    return campaign.memory.get(("titles", showable.name), showable.inputs, lambda: showable.titles(campaign))


def listed(campaign: Campaign, scene: Scene | None = None) -> list[Listed]:
    cues = list(campaign.cues.filter(scene=scene, kind__in=CHOICES))
    titles = {kind: titles_of(campaign, kind) for kind in {cue.kind for cue in cues}}
    return [Listed(cue, KINDS[cue.kind], title) for cue in cues if (title := titles[cue.kind].get(cue.target))]


def add(campaign: Campaign, kind: str, target: str, scene: Scene | None = None) -> None:
    cues = campaign.cues.filter(scene=scene)
    if cues.filter(kind=kind, target=target).exists():
        return
    if cues.count() >= MAX_CUES:
        titles = {one: titles_of(campaign, one) for one in (*CHOICES, HANDOUT)}
        cues.filter(pk__in=[cue.pk for cue in cues if cue.target not in titles[cue.kind]]).delete()
    if cues.count() >= MAX_CUES:
        whose = "A scene's handouts and leads have" if scene else "Tonight's list has"
        raise Illegal(f"{whose} a limit of {MAX_CUES}. Remove some first.")
    last = cues.aggregate(last=Max("position"))["last"] or 0
    campaign.cues.create(scene=scene, kind=kind, target=target, position=last + 1)


def move(campaign: Campaign, cue: Cue, by: int) -> None:
    cues = [one.cue for one in listed(campaign, cue.scene)]
    if cue in cues:
        place = cues.index(cue)
        cues.insert(max(0, place + by), cues.pop(place))
        for position, one in enumerate(cues):
            one.position = position
        Cue.objects.bulk_update(cues, ["position"])


@receiver(was_shown)
def tick(campaign: Campaign, kind: str, key: str, **kwargs: Any) -> None:
    """However it came to be shown."""
    for cue in campaign.cues.filter(scene=None, kind=kind, target=key, is_shown=False):
        CUE.set(campaign, cue, True)
