"""What lies over a map's ground and under its walls: darkness, pools of light, and what is out of sight.

It changes at every step, and so is a region apart from the ground, which shows it by reference.
"""

from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from play.maps.outlines import Frame, frame_of, path_of
from play.maps.seen import Seen
from rules.engine.grid import Grid
from rules.engine.lights import Lighting
from rules.engine.sight import lit_area


def for_players(seen: Seen) -> SafeString:
    """A light that is round a corner shows only by the ground that it lets them see."""
    is_dark = seen.lighting.is_dark
    lights = [light for light in seen.lighting.lights if is_dark and seen.now.holds_point(light.at)]
    context = {
        "frame": frame_of(seen.known),
        "veil": "memory",
        "clear": path_of(seen.now),
        "is_dark": is_dark,
        "lights": sorted({(*light.at, light.radius) for light in lights}),
        "tints": {},
    }
    return render("play/shade.jinja", context)


def for_gm(grid: Grid, lighting: Lighting, seen: Seen | None = None) -> SafeString:
    context = {
        "frame": Frame(0, 0, grid.map.width, grid.map.height),
        "veil": "darkness" if lighting.is_dark else "",
        "clear": path_of(lit_area(grid, lighting.lights)) if lighting.is_dark else "",
        "is_dark": lighting.is_dark,
        "lights": sorted({(*light.at, light.radius) for light in lighting.lights}),
        "tints": {"out-of-sight": path_of(seen.now), "unexplored": path_of(seen.known)} if seen else {},
    }
    return render("play/shade.jinja", context)
