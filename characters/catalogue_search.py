"""Finding entries among thousands, without reading every foe's sheet."""

from collections.abc import Iterable, Sequence

from django.db.models.fields.json import KT

from campaigns.models import Campaign
from characters.models import USUAL_GRADE, CatalogueEntry
from rules.common.comments import without_comments
from rules.common.entries import Foe
from rules.common.folding import fold


def _mentions(wanted: list[str], *texts: str | None) -> bool:
    if not wanted:
        return True
    said = fold(" ".join(filter(None, texts)))
    return all(word in said for word in wanted)


def search(campaign: Campaign, kinds: Iterable[str], words: str, gm: bool = True, grade: str = "") -> list[int]:
    """The ids of the rows that have every word, in the catalogue's order."""
    wanted, kinds, found = fold(words.replace("\0", " ")).split(), set(kinds), []
    if Foe.kind in kinds and gm:
        foes = campaign.catalogue.filter(kind=Foe.kind)
        for word in wanted:
            foes = foes.filter(folded_text__contains=word)
        if grade:
            rows = foes.values_list("pk", KT("document__grade"))
            found = [pk for pk, own in rows if grade == (own or USUAL_GRADE)]
        else:
            found = list(foes.values_list("pk", flat=True))
    others = campaign.catalogue.filter(kind__in=kinds - {Foe.kind})
    if gm and not wanted:
        return sorted([*found, *others.values_list("pk", flat=True)])
    for stored in others:
        entry = stored.entry
        text = entry.text if gm else without_comments(entry.text)
        if (gm or not entry.is_secret) and _mentions(wanted, entry.name, text, entry.summary):
            found.append(stored.pk)
    return sorted(found)


def fetch(campaign: Campaign, ids: Sequence[int]) -> list[CatalogueEntry]:
    return list(campaign.catalogue.filter(pk__in=list(ids)))
