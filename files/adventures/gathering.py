"""Finding all that goes with what a GM has ticked for an adventure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from campaigns.markdown.links import linked_titles
from campaigns.models import Campaign, Page, Role
from encounters.models import Encounter
from evenings.scenes.models import HANDOUT, Scene
from files.adventures.format import RECORD_KINDS
from holdings.models import StoredRecord
from rules.common.features import Exit, Person, Pin
from rules.common.folding import fold_name
from rules.common.holdings.all_records import named_by

Named = tuple[str, str]
"""A scene, place, page or record, and its key."""
_SORTS = {"encounter": "place", "shop": "record", HANDOUT: "page"}


def named_by_cue(kind: str, target: str) -> Named:
    return _SORTS.get(kind, kind), target


class Gathered:
    """What was ticked and whatever that leads to, in the order in which it was made."""

    def __init__(self, campaign: Campaign, ticked: Iterable[Named]) -> None:
        self._campaign = campaign
        self._records = {row.slug: row for row in campaign.records.filter(kind__in=RECORD_KINDS)}
        self._inside = defaultdict(list)
        for id, row in self._records.items():
            if row.kind in ("asset", "component", "project"):
                self._inside[row.document.get("at")].append(id)
        self.scenes: list[Scene] = []
        self.places: list[Encounter] = []
        self.pages: list[Page] = []
        self.records: list[StoredRecord] = []
        follow = {"scene": self._scene, "place": self._place, "page": self._page, "record": self._record}
        waiting, seen = list(ticked), set()
        while waiting:
            if (named := waiting.pop()) not in seen:
                seen.add(named)
                waiting += follow[named[0]](named[1])
        for rows in (self.scenes, self.places, self.pages, self.records):
            rows.sort(key=lambda row: row.pk)

    def _scene(self, key: str) -> Iterator[Named]:
        for scene in self._campaign.scenes.filter(key=key):
            self.scenes.append(scene)
            yield from (named_by_cue(cue.kind, cue.target) for cue in scene.cues.all())
            yield from self._titled(linked_titles(f"{scene.words}\n{scene.notes}"))

    def _place(self, key: str) -> Iterator[Named]:
        for encounter in self._campaign.encounters.with_plans().filter(key=key):
            self.places.append(encounter)
            features = encounter.plan.features
            yield from (("place", one.leads_to) for one in features if isinstance(one, Exit))
            yield from self._titled({fold_name(one.page) for one in features if isinstance(one, Person | Pin)})

    def _page(self, key: str) -> Iterator[Named]:
        for page in self._campaign.pages.filter(key=key, is_deleted=False):
            self.pages.append(page)
            yield from self._titled(linked_titles(page.body))

    def _record(self, id: str) -> Iterator[Named]:
        if row := self._records.get(id):
            self.records.append(row)
            yield from (("record", other) for other in (*named_by(row.record), *self._inside[id]))
            yield from (
                ("place", key) for key in Encounter.objects.filter(pk=row.ground_id or 0).values_list("key", flat=True)
            )

    def _titled(self, titles: set[str]) -> list[Named]:
        """Of several with one title, the oldest, as for any link. A player's page is their own, and stays."""
        pages = self._campaign.pages.filter(title_key__in=titles, is_deleted=False, author__role=Role.GM)
        return [("page", key) for key in dict(pages.order_by("-pk").values_list("title_key", "key")).values()]
