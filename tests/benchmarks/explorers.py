"""Five players who wander over a map, each by themselves, opening the doors that they come to."""

import json
from base64 import b64encode
from io import BytesIO
from itertools import cycle, product
from math import cos, sin, tau
from random import Random

from msgspec.structs import replace
from PIL import Image

from rules.engine.geometry import centre
from rules.engine.grid import grid_of
from rules.engine.lights import Light, Lighting

PLAYERS, FOES, LAMPS = 5, 6, 8


def cellars():
    """A Universal VTT file of 24 × 18 squares: twelve rooms with doors and round pillars, and a picture."""
    random, walls, doors, picture = Random(1), [], [], BytesIO()
    for line, start, is_upright in product(range(6, 24, 6), range(0, 24, 6), (True, False)):
        way, door = 1 if is_upright else -1, start + random.randint(1, 4)
        if start < 18 if is_upright else line < 18:
            walls += [[(line, a)[::way], (line, b)[::way]] for a, b in ((start, door), (door + 1, start + 6))]
            doors.append([(line, door)[::way], (line, door + 1)[::way]])
    for x, y in product(range(3, 24, 12), range(3, 18, 6)):
        walls.append([(x + 0.3 * cos(tau * n / 8), y + 0.3 * sin(tau * n / 8)) for n in range(9)])
    Image.frombytes("RGB", (96, 72), random.randbytes(96 * 72 * 3)).resize((1680, 1260)).save(picture, "JPEG")
    file = {
        "resolution": {"map_size": {"x": 24, "y": 18}},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in walls],
        "portals": [{"bounds": [{"x": x, "y": y} for x, y in line]} for line in doors],
        "image": b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(file).encode()


class Explorers:
    """In a campaign of their own. In the dark there are lamps, and each carries a torch."""

    def __init__(self, file, is_dark=False, own_sight=False):
        from django.core.files.uploadedfile import SimpleUploadedFile

        from campaigns.accounts.signing_in import new_seat
        from campaigns.acts.commands import commanding
        from campaigns.models import Role
        from characters.roster import living, new_character
        from encounters.plans import Plan
        from rules.common.documents import plain
        from rules.engine.maps import BattleMap
        from rules.registry import SYSTEMS
        from steelage.demo import make_demo
        from tests.campaigns.visitors import Visitor

        member, players, fight = make_demo(SYSTEMS["steel-age"])
        self.gm, self.random, self.goals = Visitor(member, HTTP_HOST="localhost"), Random(1), {}
        self.gm.command("ruling", fight.pk, "end")
        with commanding(member.campaign_id) as member.campaign:
            campaign = member.campaign
            _, setup = campaign.system.demo()
            for hero in [one for one in setup.entrants if one.side == "party"][: PLAYERS - len(players)]:
                players.append(new_seat(campaign, f"{hero.name}'s twin", Role.PLAYER))
                new_character(member, players[-1], f"{hero.name}'s twin", hero.emblem, hero.sheet)
            self.pieces = {one.player_id: one.piece for one in living(campaign)}
            self.encounter = campaign.encounters.create(name="Below", stored_plan=plain(Plan(BattleMap(10, 10))))
        self.players = [Visitor(player, HTTP_HOST="localhost") for player in players]
        self.gm.command("bring-map", self.encounter.pk, file=SimpleUploadedFile("below.dd2vtt", file))
        with commanding(member.campaign_id) as campaign:
            encounter = campaign.encounters.with_plans().get(pk=self.encounter.pk)
            encounter.stored_plan = plain(self._furnished(encounter.plan, campaign, is_dark, own_sight))
            encounter.save()
        self.gm.command("go-there", self.encounter.pk)
        for player in self.players if is_dark else ():
            player.command("carry-light", piece=self.pieces[player.member.pk], light="torch")
        self.turns = cycle(range(PLAYERS))

    def _furnished(self, plan, campaign, is_dark, own_sight):
        from encounters import roster
        from places.doorways import TAP_REACH
        from play.fights.foes import foe_entrant
        from play.maps.walls import distance_to

        map = plan.map
        self.open_grid = grid = grid_of(map, frozenset(wall.id for wall in map.walls if wall.door))
        starts = [(map.width * x // 4, map.height * y // 4) for x, y in product((2, 1, 3), repeat=2)]
        start = max(starts, key=lambda at: len(grid.distances[at]))
        self.floor = sorted(at for at, cost in grid.distances[start].items() if cost <= 30)
        doors = grid.doors.values()
        self.thresholds = {at for at in self.floor if any(distance_to(centre(at), one) <= TAP_REACH for one in doors)}
        """A tap there would be on the door."""
        lamps = tuple(Light((x + 0.2, y + 0.2), 4) for x, y in self.random.sample(self.floor, LAMPS))
        plan = replace(plan, places={}, party_at=start, foes_at=max(self.floor, key=grid.distances[start].get))
        plan = roster.with_added(plan, [foe_entrant(campaign.system.starters["bandit"])] * FOES)
        return replace(plan, lighting=Lighting(is_dark, lamps), own_sight=own_sight)

    @property
    def visit(self):
        from campaigns.models import Campaign
        from places.visit import Visit

        return Visit(Campaign.objects.get(pk=self.gm.member.campaign_id), self.encounter.key)

    def next_tap(self, visit):
        """Whose turn it is, whether they tap a "step" away or a "door", and what that posts."""
        taken = {one.at for one in (*visit.state.party.values(), *visit.residents.values())} | self.thresholds
        for _, turn in zip(range(100), self.turns, strict=False):
            piece = self.pieces[self.players[turn].member.pk]
            at = visit.state.party[piece].at
            distances = self.open_grid.distances[self.goals.setdefault(piece, self.random.choice(self.floor))]
            nearer = [to for to in self.open_grid.steps[at] if distances[to] < distances[at] and to not in taken]
            if free := [to for to in nearer if to in visit.grid.steps[at]]:
                return turn, "step", {"piece": piece, "x": free[0][0] + 0.5, "y": free[0][1] + 0.5}
            if nearer and (shut := [one for one in visit.grid.doors_beside[at] if one.id not in visit.grid.opened]):
                x, y = ((one + other) / 2 for one, other in zip(shut[0].start, shut[0].end, strict=True))
                return turn, "door", {"piece": piece, "x": x, "y": y}
            if doorward := [
                to for to in visit.grid.steps[at] if nearer and to not in taken and visit.grid.doors_beside[to]
            ]:
                return turn, "step", {"piece": piece, "x": doorward[0][0] + 0.5, "y": doorward[0][1] + 0.5}
            del self.goals[piece]
        raise AssertionError("Nobody has room to walk on this map.")
