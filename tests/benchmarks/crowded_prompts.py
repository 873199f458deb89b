"""For `growth`: the demo's party against 116 foes, which makes the most combatants that a fight can have."""

import json
import time
from statistics import fmean

MOVES, SYSTEMS_TRIED = 120, ("steel-age", "last-war", "mastery", "percentile")


def crowded_fight(system):
    """The GM, the players and the fight. The foes are of the kind with the longest sheet."""
    from msgspec.structs import replace

    from encounters import roster
    from encounters.plans import Plan
    from encounters.starting import start_fight
    from play.fights.foes import foe_entrant
    from rules.common.entries import Foe
    from rules.common.setup import MAX_COMBATANTS
    from rules.engine.maps import BattleMap
    from steelage.demo import make_demo
    from tests.campaigns.visitors import Visitor

    gm, players, demo = make_demo(system)
    assert Visitor(gm, HTTP_HOST="localhost").command("ruling", demo.pk, "end").status_code == 204
    kinds = [entry for entry in system.starter_entries() if isinstance(entry, Foe) and foe_entrant(entry).size == 1]
    foe = foe_entrant(max(kinds, key=lambda entry: len(str(entry.sheet))))
    plan = roster.with_added(Plan(BattleMap(20, 14), party_at=(3, 7), foes_at=(14, 7)), [foe] * 100)
    # A plan holds 100. The rest stand for those that a GM brings in.
    squares = [(x, y) for x in (7, 6) for y in range(14)][: MAX_COMBATANTS - 100 - gm.campaign.characters.count()]
    more = [replace(foe, id=f"f{101 + n}", name=f"{foe.name} {101 + n}", at=at) for n, at in enumerate(squares)]
    return gm, players, start_fight(gm, "The crowd", replace(plan, entrants=(*plan.entrants, *more)))


class Watched:
    """A fight's screens, rendered as its room would render them."""

    def __init__(self, gm, players, fight):
        from campaigns import memory

        self.members, self.fight, self.sent = [gm, *players], fight, {}
        memory.start_afresh(gm.campaign_id)

    def push(self):
        """The milliseconds of CPU that it takes, and the bytes that each player is sent."""
        from campaigns import memory
        from campaigns.acts.commands import campaign_in
        from campaigns.live.patches import patch
        from campaigns.live.screens import Screen

        began, id, sizes = time.process_time(), self.fight.campaign_id, []
        campaign = campaign_in(memory.current(id), id)
        screen = Screen(campaign, f"table:{self.fight.pk}", {member.pk for member in self.members})
        for member in self.members:
            member.campaign = campaign
            before, now = self.sent.get(member.pk, {}), screen.regions_for(member)
            changed = {key: patch(before.get(key, ""), html) for key, html in now.items() if before.get(key) != html}
            sizes.append(len(json.dumps(changed, ensure_ascii=False, separators=(",", ":")).encode()))
            self.sent[member.pk] = now
        return (time.process_time() - began) * 1000, fmean(sizes[1:])

    def move(self):
        """One person sends their form as it stands. False if the fight is over."""
        from django.http import QueryDict

        from campaigns.acts.commands import commanding
        from play.fights.lookup import find_fight, open_fight

        with commanding(self.fight.campaign_id) as campaign:
            if not find_fight(campaign, self.fight.pk).is_open:
                return False
            resolver, posted = open_fight(campaign, self.fight.pk), QueryDict(mutable=True)
            prompts, whose = resolver.live.prompts, resolver.controllers.controller_id
            posted.setlist("token", [one.token for one in prompts if whose(one.owner) == whose(prompts[0].owner)])
            resolver.controllers.answer(self.members[0], resolver.live, posted)
            resolver.commit(None)
        return True


def _measure(system):
    from campaigns import memory
    from tests.campaigns.visitors import Visitor

    gm, players, fight = crowded_fight(system)
    visitor, watched = Visitor(gm, HTTP_HOST="localhost"), Watched(gm, players, fight)
    pages, pushes, commands = [], [], []
    for move in range(MOVES):
        # The page comes first, or the push would have worked out its menus.
        if move < 4:
            began = time.process_time()
            size = len(visitor.get(fight.get_absolute_url()).content)
            pages.append(((time.process_time() - began) * 1000, size))
        pushes.append(watched.push())
        began = time.process_time()
        if not watched.move():
            break
        commands.append((time.process_time() - began) * 1000)
    memory.stop(gm.campaign_id)
    return {
        "gm_page_ms": round(max(ms for ms, _ in pages)),
        "gm_page_kb": round(max(size for _, size in pages) / 1000),
        "slowest_push_ms": round(max(ms for ms, _ in pushes)),
        "slowest_command_ms": round(max(commands)),
        # The first push is the whole screen.
        "bytes_per_move": round(fmean(size for _, size in pushes[1:])),
    }


def measure():
    from rules.registry import SYSTEMS

    return {id: _measure(SYSTEMS[id]) for id in SYSTEMS_TRIED}
