"""Making scenes, from nothing or from a journal page, and keeping their pictures."""

import re
from collections.abc import Iterable

from campaigns import pictures
from campaigns.markdown import MAX_LENGTH
from campaigns.models import Campaign, Page
from evenings.scenes.models import MAX_PEOPLE, MAX_SCENES, Scene, ScenePerson
from rules.common import comments
from rules.engine.errors import Illegal

YIELDED = "yielded:"
"""How the source of a scene with those who yielded in a fight begins."""
_PICTURE = re.compile(r"!\[[^\[\]\n]{0,300}\]\(/campaigns/[0-9]+/pictures/([\w-]{1,32})/\)")


def make_scene(campaign: Campaign, title: str, words: str = "", people: Iterable[str] = (), notes: str = "") -> Scene:
    """`people` are names, and are all present. `evenings.scenes.playing.show_scene` puts it on the stage."""
    if campaign.scenes.count() >= MAX_SCENES:
        raise Illegal(f"This campaign has reached its limit of {MAX_SCENES} scenes. Delete some first.")
    scene = campaign.scenes.create(title=title[:100], words=words[:MAX_LENGTH], notes=notes[:MAX_LENGTH])
    ScenePerson.objects.bulk_create(ScenePerson(scene=scene, name=name[:60]) for name in list(people)[:MAX_PEOPLE])
    return scene


def scene_from_page(campaign: Campaign, page: Page) -> Scene:
    """The first picture that players would see becomes the scene's. The rest may be secret, so they go in the notes."""
    text = comments.without_comments(page.body)
    found = list(_PICTURE.finditer(text))
    secrets = comments.comments_in(page.body)
    notes = "\n\n".join([*secrets, *(one[0] for one in found[1:])])
    scene = make_scene(campaign, page.title, _PICTURE.sub("", text).strip(), notes=notes)
    if found:
        copy_picture(campaign, scene, found[0][1])
    return scene


def copy_picture(campaign: Campaign, owner: Scene | ScenePerson, key: str) -> None:
    """A copy lasts however the original is deleted, and is shown without sharing the original's page."""
    if (original := campaign.pictures.filter(key=key).first()) and (webp := pictures.content_of(original)):
        set_picture(campaign, owner, webp)


def set_picture(campaign: Campaign, owner: Scene | ScenePerson, webp: bytes | None) -> None:
    old, owner.picture = owner.picture, pictures.store(campaign, webp, is_for_scene=True).key if webp else ""
    owner.save(update_fields=["picture"])
    discard_pictures(campaign, [old])


def discard_pictures(campaign: Campaign, keys: Iterable[str]) -> None:
    pictures.delete_unless_shown(campaign.pictures.filter(key__in=keys, is_for_scene=True))


def first_picture(page: Page) -> str:
    """The key of the first that players would see."""
    found = _PICTURE.search(comments.without_comments(page.body))
    return found[1] if found else ""
