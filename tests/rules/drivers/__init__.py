"""Each driver translates a system's cases into calls on the engine that live play uses. None holds a rule."""

from importlib import import_module

from rules.registry import SYSTEMS

DRIVERS = {id: import_module(f"{__name__}.{id.replace('-', '_')}").run for id in SYSTEMS}
