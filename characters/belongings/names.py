"""Finding the catalogue entry that a typed name means."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from campaigns.models import Campaign
from characters.belongings.from_text import with_lines
from characters.belongings.stacks import restacked
from rules.common.entries import Carriable
from rules.common.folding import fold_name
from rules.common.things import Thing, Things, in_order

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ves", "ff"))


def _singulars(name: str) -> Iterator[str]:
    """
    >>> "knife" in _singulars("knives"), "vial of acid" in _singulars("vials of acid")
    (True, True)
    """
    head, of, tail = name.partition(" of ")
    return (head.removesuffix(many) + one + of + tail for many, one in _PLURALS if head.endswith(many))


class CatalogueNames:
    """The entries of which there can be things. Only those that are asked for are read."""

    def __init__(self, campaign: Campaign, gm: bool = True) -> None:
        kinds = [kind.kind for kind in campaign.system.entry_types if issubclass(kind, Carriable)]
        self._rows = campaign.catalogue.filter(kind__in=kinds)
        if not gm:
            self._rows = self._rows.exclude(document__has_key="is_hidden")

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        rows = self._rows.values_list("name", "slug", "document__natural")
        return [(fold_name(name), slug) for name, slug, is_natural in rows if not is_natural]

    @cached_property
    def _slugs(self) -> dict[str, str]:
        return dict(reversed(self._names))

    def with_id(self, id: str) -> Carriable | None:
        stored = self._rows.filter(slug=id).first()
        entry = stored.entry if stored else None
        return entry if isinstance(entry, Carriable) and not entry.is_natural else None

    def named(self, name: str) -> Carriable | None:
        """Case, accents and a plural make no difference. Of two with one name, it is the older."""
        folded = fold_name(name)
        slug = next(filter(None, map(self._slugs.get, [folded, *_singulars(folded)])), None)
        return self.with_id(slug) if slug else None

    def thing(self, name: str, count: int = 1) -> Thing:
        entry = self.named(name)
        return Thing.of(entry, count) if entry else Thing(name, count)

    def things_in(self, text: str) -> list[Thing]:
        """Of a list with one to a line."""
        return in_order(with_lines({}, [(line, 1) for line in text.splitlines()], self.named))

    def relisted(self, held: Iterable[Thing], lines: list[str]) -> Things:
        """An edited list. A line that names something which was there already keeps its price, note and wear."""
        things, lines, known = [], list(lines), {}
        for thing in held:
            known[thing.name] = thing
            if thing.label in lines:
                lines.remove(thing.label)
                things.append(thing)
        things += [known.get(new.name, new).counted(new.count) for new in self.things_in("\n".join(lines))]
        return restacked(things)

    def search(self, words: str, most: int) -> list[Carriable]:
        """Those whose names have every word. Names that begin so come first."""
        typed = fold_name(words)
        found = [(name, slug) for name, slug in self._names if all(word in name for word in typed.split())]
        slugs = [slug for _, slug in sorted(found, key=lambda one: (not one[0].startswith(typed), one))[:most]]
        entries = {stored.slug: stored.entry for stored in self._rows.filter(slug__in=slugs)}
        return [entry for slug in slugs if isinstance(entry := entries[slug], Carriable) and not entry.is_natural]
