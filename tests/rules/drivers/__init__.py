"""Each driver translates a system's cases into calls on the engine that live play uses. None holds a rule."""

from tests.rules.drivers import position, steel_age

DRIVERS = {"steel-age": steel_age.run, "position": position.run}
