"""Watches live play, and keeps a few states that between them hold all that was seen."""

import json
from contextlib import contextmanager
from unittest.mock import patch

from msgspec import Struct
from msgspec.structs import astuple

from rules.common.documents import plain
from rules.engine.live import Live
from rules.registry import SYSTEMS
from tests.freezing.states import lost_input, play_on

_PLAIN = frozenset({int, bool, str, type(None)})


def _fields_in_use(value, found):
    """Every field, however deep, that holds something."""
    if isinstance(value, Struct):
        for name, part in zip(value.__struct_fields__, astuple(value), strict=True):
            if part:
                found.add(("field", type(value).__qualname__, name))
                if type(part) not in _PLAIN:
                    _fields_in_use(part, found)
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            if type(part) not in _PLAIN:
                _fields_in_use(part, found)
    return found


def _features(fight, at_a_pause):
    tags = [step.__struct_config__.tag for step in fight.agenda]
    found = {("step", tag) for tag in tags} | _fields_in_use(fight.agenda, set())
    for place, gathered in fight.gathered.items():
        if gathered.faces:
            found.add(("dice", tags[place]))
        if gathered.typed:
            found.add(("typed dice",))
        if place < len(tags) - 1 and (gathered.faces or gathered.answers):
            found.add(("interrupted",))
        for key, answer in gathered.answers.items():
            purpose = key.partition(".")[2].partition("#")[0]
            found |= {("answer", purpose), *[("answer", purpose, name) for name in answer if answer[name]]}
    if at_a_pause:
        found |= {("paused", *one) for one in found if one[0] != "field"} | {("waiting", tags[-1])}
    return found


class Collector:
    """A state is taken at a pause, or else between two steps, where a rule's fault would leave it."""

    def __init__(self):
        self.seen = {id: set() for id in SYSTEMS}
        self.kept = {id: [] for id in SYSTEMS}
        self._systems = {system.board_type: id for id, system in SYSTEMS.items()}
        self._pauses, self._is_trying = 0, False

    @contextmanager
    def watching(self):
        step = Live.step

        def watched(live):
            self._consider(live, at_a_pause=False)
            if not (has_happened := step(live)):
                self._consider(live, at_a_pause=True)
            return has_happened

        with patch.object(Live, "step", watched):
            yield

    def _consider(self, live, at_a_pause):
        if self._is_trying or live.is_over or not (id := self._systems.get(type(live.board))):
            return
        found = _features(live.fight, at_a_pause)
        self._pauses += at_a_pause
        # Walking the board is slow, so it is only sampled.
        if not found <= self.seen[id] or (at_a_pause and self._pauses % 7 == 0):
            _fields_in_use(live.board, found)
        if found <= self.seen[id]:
            return
        fight = json.loads(live.codec.save(live.fight))
        state = {"system": id, "at_a_pause": at_a_pause, "map": plain(live.map), "fight": fight}
        if self._is_sound(state):
            self.seen[id] |= found
            self.kept[id].append((found, state))

    def _is_sound(self, state):
        """Tests and random orders also try what the rules refuse, and that is never stored."""
        self._is_trying = True
        try:
            return not lost_input(state) and bool(play_on(state))
        except Exception:
            return False
        finally:
            self._is_trying = False

    def covering(self, id):
        wanted, chosen = set(self.seen[id]), []
        while wanted:
            found, state = max(self.kept[id], key=lambda one: len(one[0] & wanted))
            wanted -= found
            chosen.append(state)
        return chosen
