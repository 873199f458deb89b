"""Who is present and what has been shown, as records that acts change. Writing a scene is preparation, and no act."""

from campaigns.acts.flags import FlagKind
from campaigns.acts.kinds import register
from campaigns.models import Campaign
from evenings.scenes.models import Cue, ScenePerson


class PresenceKind(FlagKind):
    name, model, way_to_campaign, flag = "presence", ScenePerson, "scene__campaign", "is_present"

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "Who is present"


class CueKind(FlagKind):
    name, model, flag = "cue", Cue, "is_shown"

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "What has been shown"


register(PRESENCE := PresenceKind())
register(CUE := CueKind())
