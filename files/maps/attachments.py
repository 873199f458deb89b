"""The pictures, journal pages and catalogue entries that come in with an exported encounter or adventure."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from io import BytesIO
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from campaigns import pictures
from campaigns.journal.deleting import check_room_for_a_page
from campaigns.markdown.links import with_titles
from campaigns.models import Campaign, Member, Page
from campaigns.pictures import of_foes
from characters import catalogue
from encounters.exports import PICTURE_ADDRESS, FileOfPlaces, LinkedPage, foes_picture_keys
from encounters.plans import Plan
from files.maps import picture_size
from files.maps.named_entries import missing_entries
from play.maps import map_pictures
from rules.common.features import Feature, Person, Pin, Prop
from rules.common.folding import fold_name

_SIDE = 2048
"""A scene's picture is the largest that is exported, apart from a map's."""


class Attachments:
    """The slow work is done on making it, before the lock. `store` does the rest."""

    def __init__(self, campaign: Campaign, held: FileOfPlaces, progress: Callable[[str, int, int], None]) -> None:
        self._held, self._twins = held, _Twins(campaign)
        self.titles: dict[str, str] = {}
        """Once stored, what each page is called here, by the `fold_name` of its title in the file."""
        self._stored: dict[bytes, str] = {}
        self._new_pages: list[Page] = []
        wanted = {content: _Limits(_SIDE, _SIDE**2) for content in held.pictures.values()}
        wanted |= {one.picture: _Limits(map_pictures.SIDE, map_pictures.SIDE**2) for one in held.places}
        wanted |= {one.picture: _Limits(map_pictures.SIDE, picture_size.MAX_PIXELS) for one in held.places[:1]}
        self._of_foes = of_foes.Brought(campaign, held.foes_pictures, foes_picture_keys(held.places))
        self._redrawn = {}
        for done, (content, (side, most_pixels)) in enumerate(wanted.items()):
            progress("Redrawing its pictures", done, len(wanted))
            # One that is here already isn't redrawn, which would lose a little each time.
            if content and self._twins.key_of(content):
                self._redrawn[content] = content
            elif content:
                self._redrawn[content] = pictures.reencoded(BytesIO(content), side, most_pixels=most_pixels)

    def store(self, gm: Member, plans: list[Plan]) -> list[Plan]:
        """The plans, in the file's order, naming this campaign's copies."""
        self._twins = _Twins(gm.campaign)
        self._of_foes.store(gm.campaign)
        if missing := missing_entries(gm.campaign_id, self._held, plans):
            catalogue.save_all(gm, missing)
        self.titles = titles = {fold_name(page.title): self._page(gm, page) for page in self._held.pages}
        self._relink_new_pages()
        stored = []
        for plan, place in zip(plans, self._held.places, strict=True):
            backdrop = plan.backdrop and replace(plan.backdrop, picture=self._picture(gm.campaign, place.picture))
            features = tuple(self._attached(gm.campaign, one, titles) for one in plan.features)
            stored.append(replace(plan, backdrop=backdrop, features=features))
        return stored

    def picture(self, key: str) -> bytes | None:
        """One of the file's, ready to store."""
        return self._redrawn.get(self._held.pictures.get(key, b""))

    def _attached(self, campaign: Campaign, feature: Feature, titles: dict[str, str]) -> Feature:
        if isinstance(feature, Prop | Person):
            feature = replace(feature, picture=self._picture(campaign, self._held.pictures.get(feature.picture, b"")))
        if isinstance(feature, Person | Pin):
            feature = replace(feature, page=titles.get(fold_name(feature.page), feature.page))
        return feature

    def _picture(self, campaign: Campaign, content: bytes) -> str:
        if content and content not in self._stored:
            webp = self._redrawn[content]
            self._stored[content] = self._twins.key_of(webp) or pictures.store(campaign, webp, is_map=True).key
        return self._stored.get(content, "")

    def _page(self, gm: Member, linked: LinkedPage) -> str:
        """Its title here. It comes in secret, and never in place of another of that title."""
        campaign, words = gm.campaign, PICTURE_ADDRESS.sub("", linked.body)
        for title in _titles(linked.title):
            twin = campaign.pages.filter(title_key=fold_name(title), is_deleted=False).order_by("pk").first()
            if not twin:
                break
            if PICTURE_ADDRESS.sub("", twin.body) == words:
                return twin.title
        check_room_for_a_page(campaign)
        page, addresses = campaign.pages.create(author=gm, title=title), dict[str, str]()

        def moved(found: re.Match[str]) -> str:
            if found[1] not in addresses and (content := self._held.pictures.get(found[1])):
                addresses[found[1]] = pictures.store(campaign, self._redrawn[content], page).get_absolute_url()
            return addresses.get(found[1], found[0])

        page.body = PICTURE_ADDRESS.sub(moved, linked.body)
        page.save()
        self._new_pages.append(page)
        return page.title

    def _relink_new_pages(self) -> None:
        """A link to a page that had to take a number would otherwise lead to the campaign's own of that title."""
        renamed = {key: title for key, title in self.titles.items() if key != fold_name(title)}
        for page in self._new_pages:
            if (body := with_titles(page.body, renamed)) != page.body:
                page.body = body
                page.save()


class _Limits(NamedTuple):
    side: int
    pixels: int


def _titles(title: str) -> Iterable[str]:
    return (title if number == 1 else f"{title[:92]} ({number})" for number in count(1))


class _Twins:
    """Finds the GM's picture that has exactly these bytes."""

    def __init__(self, campaign: Campaign) -> None:
        self._by_size = defaultdict(list)
        for one in campaign.pictures.filter(is_map=True):
            if one.file and one.file.storage.exists(one.file.name):
                self._by_size[one.file.size].append(one)

    def key_of(self, content: bytes) -> str:
        return next((one.key for one in self._by_size[len(content)] if pictures.content_of(one) == content), "")
