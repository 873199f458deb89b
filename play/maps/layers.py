"""The regions that draw a map's ground for one audience, in a place and in a fight alike."""

from collections.abc import Hashable
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.live.screens import Regions
from campaigns.models import Campaign
from play.maps import ground, map_pictures, shade
from play.maps.as_remembered import as_remembered, remembered_doors
from play.maps.backdrop import Backdrop
from play.maps.seen import Seen
from rules.engine.grid import Grid


class MapLayers(NamedTuple):
    """Only each audience's latest markup is kept: a large map's would soon push everything else out of the cache."""

    campaign: Campaign
    key: Hashable
    """Tells this map from the campaign's others."""
    grid: Grid
    backdrop: Backdrop | None
    secret_doors: frozenset[str]

    def for_gm(self, seen: Seen) -> Regions:
        """`seen` is what the players have between them."""
        grid, is_shaded = self.grid, seen.is_by_sight

        def draw() -> SafeString:
            picture = map_pictures.for_gm(self.campaign, self.backdrop)
            return ground.draw(grid.map, grid.opened, picture, self.secret_doors, is_shaded)

        latest, source = self.campaign.memory.latest, (grid.map, grid.opened, self.backdrop, self.secret_doors)
        regions = {"layer-ground": latest(("GM's ground", self.key), source, draw)}
        if is_shaded:
            key = "GM's shade", self.key
            regions["layer-shade"] = latest(key, (grid, seen), lambda: shade.for_gm(grid, seen.lighting, seen))
        return regions

    def for_players(self, seen: Seen, picture_url: str, viewer: int | None = None) -> Regions:
        """`viewer` is a member's id, where each has a sight of their own."""
        map, key, latest = self.grid.map, (self.key, picture_url, viewer), self.campaign.memory.latest

        def draw() -> SafeString:
            pictures = map_pictures.for_players(self.backdrop, seen.known, picture_url)
            remembered = as_remembered(map, seen.unseen_edits, self.secret_doors)
            return ground.draw_seen(remembered, seen, pictures, self.secret_doors - remembered_doors(seen.unseen_edits))

        source = map, seen.known, seen.open_doors, seen.unseen_edits, self.backdrop, self.secret_doors
        regions = {"layer-ground": latest(("ground", key), source, draw)}
        if seen.is_by_sight:
            regions["layer-shade"] = latest(("shade", key), seen, lambda: shade.for_players(seen))
        return regions
