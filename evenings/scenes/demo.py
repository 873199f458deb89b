"""The demo's one scene, which waits in tonight's list."""

from campaigns.models import Campaign
from evenings.scenes import cues
from evenings.scenes.making import make_scene

_WORDS = (
    "Rain drums on the shutters of the last inn before the hills. The fire is low, the soup is thin, and the talk "
    "stops as you come in.\n\n“You came by the road?” says the woman at the tap. “Nobody comes by the road.”"
)
_NOTES = "Odda pays for news of her brother. Bring the carter on when they ask who else has come through."


def add_demo_scene(campaign: Campaign, encounter_key: str) -> None:
    scene = make_scene(campaign, "The Drowned Lantern", _WORDS, notes=_NOTES)
    scene.people.create(name="Odda", about="keeps the inn", notes="Her brother rode out six days ago.")
    scene.people.create(name="Wat", about="a carter", notes="He sells word of travellers.", is_present=False)
    cues.add(campaign, "encounter", encounter_key, scene)
    cues.add(campaign, "scene", scene.key)
