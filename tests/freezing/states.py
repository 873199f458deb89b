"""Frozen fights and waiting rolls: their file, and what it means for one to play on."""

import json
import lzma
from pathlib import Path
from random import Random

from rules.common.documents import typed
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.rules.playing import follow_suggestion

FILES = sorted((Path(__file__).parent.parent / "rules" / "fixtures").glob("states-*.json.xz"))
MOST_COMMANDS = 400


def packed(steps, states):
    """`steps` are the tags that the release could store. A state has a `system`, a `map` and a `fight`."""
    return lzma.compress(json.dumps({"steps": sorted(steps), "states": states}).encode())


def unpacked(file):
    return json.loads(lzma.decompress(file.read_bytes()))


def steps_in(states):
    return {step["step"] for state in states for step in state["fight"]["agenda"]}


def opened(state):
    codec, map = SYSTEMS[state["system"]].codec, typed(state["map"], BattleMap)
    return Live(codec, map, codec.load(json.dumps(state["fight"]).encode(), map), Random(0))


class _Watched(dict):
    def __init__(self, held, unread):
        super().__init__(held)
        self.unread = unread
        unread.update(held)

    def __contains__(self, key):
        self.unread.discard(key)
        return super().__contains__(key)


def lost_input(state):
    """The keys of the top step's stored dice and answers that it ignores, or asks for again."""
    live, unread = opened(state), set()
    if not (gathered := live.fight.gathered.get(len(live.fight.agenda) - 1)):
        return set()
    gathered.faces, gathered.answers = _Watched(gathered.faces, unread), _Watched(gathered.answers, unread)
    live.look()
    return unread | (gathered.answers.keys() & set(live._question_keys.values()))


def play_on(state):
    """Until every step that was stored has run."""
    live = opened(state)
    stored, commands = len(live.fight.agenda), 0
    while stored and not live.is_over:
        place = len(live.fight.agenda) - 1
        if live.step():
            stored = min(stored, place)
        else:
            assert live.prompts, "it is stuck"
            assert (commands := commands + 1) < MOST_COMMANDS, "it never gets through its agenda"
            follow_suggestion(live, live.prompts[0])
    return live


def missing_from(now, then, path="$"):
    """The paths of what was stored and has been lost or changed. What is new is fine."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [lost for key in then for lost in missing_from(now.get(key), then[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [lost for place, old in enumerate(then) for lost in missing_from(now[place], old, f"{path}[{place}]")]
    return [] if now == then else [path]
