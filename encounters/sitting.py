"""A stored fight, opened for one command or one rendering."""

import zlib
from typing import Any

from campaigns import log
from campaigns.models import Member
from characters import editing
from characters.runners import DICE, Runners
from encounters.models import Fight
from rules.engine.fight import Fight as FightState
from rules.engine.live import Live


class Sitting:
    def __init__(self, fight: Fight, state: FightState[Any, Any] | None = None) -> None:
        self.fight, self.campaign, self.system = fight, fight.campaign, fight.campaign.system
        self.runners = Runners(self.campaign.characters.filter(fights=fight))
        if state is None:
            assert fight.head
            state = self.system.codec.load(fight.head.state, fight.map)
        self.live = Live(self.system.codec, fight.map, state, DICE, self.runners.rolls_by_hand)
        self.live.look()

    def commit(self, by: Member | None) -> None:
        """Play on from whatever `live` has been given, then store the fight, its log and the sheets."""
        fight, live = self.fight, self.live
        before = self.system.sheets(live.board)
        live.advance()
        fight.head = fight.revisions.create(
            parent=fight.head,
            compressed=zlib.compress(self.system.codec.save(live.fight)),
            dice=[[rolled.roll.key, rolled.faces] for rolled in live.rolled],
        )
        fight.is_open = not live.is_over
        fight.save(update_fields=["head", "is_open"])
        log.record(self.campaign, live.events, fight.topic)
        after = self.system.sheets(live.board)
        for character, changes in editing.board_changes(self.runners.characters.values(), before, after):
            editing.write(character, changes, by, fight.name)
