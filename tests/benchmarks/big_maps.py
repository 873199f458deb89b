"""A map at its limits: 100 x 100 squares with 18,729 pieces of wall, and a file of 61 MB.

Times are CPU milliseconds for a command and its push to a GM and a player together. Bytes are the larger push.
"""

import json
import time
from base64 import b64encode
from io import BytesIO
from itertools import pairwise, product
from random import Random
from statistics import median

from msgspec.structs import replace
from PIL import Image

from rules.engine.maps import BattleMap, Wall

PIECES, ROOM = 18_729, 10


def caverns():
    """A hundred rooms with rough walls, and a door in the middle of each wall."""
    random, doors, pieces = Random(1), [], []
    for line, start, is_upright in product(range(ROOM, 100, ROOM), range(0, 100, ROOM), (True, False)):
        way = 1 if is_upright else -1
        doors.append(Wall("", (line, start + 5)[::way], (line, start + 6)[::way], door=True))
        for first, last in ((start, start + 5), (start + 6, start + ROOM)):
            count = (last - first) * 11
            rough = [(line + random.uniform(-0.3, 0.3), first + n / 11) for n in range(1, count)]
            points = [(round(x, 3), round(y, 3))[::way] for x, y in [(line, first), *rough, (line, last)]]
            pieces += [Wall("", *ends) for ends in pairwise(points)]
    while len(doors) + len(pieces) < PIECES:
        x, y = random.randrange(1, 99), random.randrange(1, 99)
        pieces.append(Wall("", (x + 0.1, y + 0.1), (x + 0.2, round(y + random.uniform(0.2, 0.4), 3))))
    return BattleMap(100, 100, tuple(replace(wall, id=f"w{n}") for n, wall in enumerate(doors + pieces, 1)))


def heavy_file():
    """The caverns as a Universal VTT file, with a picture of 7,000 pixels a side that makes it 61 MB."""
    random, picture = Random(1), BytesIO()
    blotches = Image.frombytes("RGB", (350, 350), random.randbytes(350 * 350 * 3)).resize((7000, 7000), Image.NEAREST)
    blotches.paste(Image.frombytes("RGB", (7000, 2220), random.randbytes(7000 * 2220 * 3)))
    blotches.save(picture, "PNG", compress_level=1)
    lines = {wall: [{"x": x, "y": y} for x, y in (wall.start, wall.end)] for wall in caverns().walls}
    return json.dumps(
        {
            "resolution": {"map_size": {"x": 100, "y": 100}},
            "line_of_sight": [ends for wall, ends in lines.items() if not wall.door],
            "portals": [{"bounds": ends} for wall, ends in lines.items() if wall.door],
            "image": b64encode(picture.getvalue()).decode(),
        }
    ).encode()


def cpu_ms(act):
    began = time.process_time()
    act()
    return round((time.process_time() - began) * 1000)


class Watched:
    """A screen as a room renders it for some members, and what their sockets would be sent."""

    def __init__(self, screen, *members):
        self.screen, self.members, self.sent = screen, members, {}
        self.push()

    def push(self):
        from campaigns import memory
        from campaigns.acts.commands import campaign_in
        from campaigns.live.patches import patch
        from campaigns.live.screens import Screen

        id = self.members[0].campaign_id
        screen, self.bytes = Screen(campaign_in(memory.current(id), id), self.screen, set()), 0
        for member in self.members:
            regions, sent = screen.regions_for(member), self.sent.get(member.pk, {})
            changed = {id: patch(sent.get(id, ""), html) for id, html in regions.items() if sent.get(id) != html}
            self.sent[member.pk], self.bytes = regions, max(self.bytes, len(json.dumps(changed)))

    def cost(self, command, times=5):
        """`command` is given a count, so that it never does the same thing twice."""

        def once(number):
            reply = command(number)
            assert reply.status_code == 204, reply.text
            self.push()

        costs = [(cpu_ms(lambda number=number: once(number)), self.bytes) for number in range(times)]
        milliseconds, sizes = zip(*costs, strict=True)
        return {"ms": median(milliseconds), "worst_ms": max(milliseconds), "bytes": median(sizes)}


def _building(gm, encounter):
    def stroke(tool, x, y, across=0, down=0, **more):
        return gm.command("stroke", encounter.pk, tool=tool, x=x, y=y, to_x=x + across, to_y=y + down, **more)

    builder = Watched(f"builder:{encounter.pk}", gm.member)
    return {
        "draw_wall": builder.cost(lambda n: stroke("wall", 72, 72 + n, across=3)),
        "erase_wall": builder.cost(lambda n: stroke("erase", 73.5, 72 + n)),
        "paint_ground": builder.cost(lambda n: stroke("difficult", 82.5, 82.5 + n)),
        "builder_page_ms": median(cpu_ms(lambda: gm.visit("builder", encounter.pk)) for _ in range(3)),
    }


def _fighting(gm, player, fight):
    from play.fights.lookup import look_at_fight

    def paint(how, x, y, to_x=None, to_y=None):
        return gm.command("paint-fog", fight.pk, fog=how, x=x, y=y, to_x=to_x or x, to_y=to_y or y)

    def move(_):
        return gm.command(
            "answer", fight.pk, token=next(iter(look_at_fight(fight.campaign, fight.pk).live.prompts)).token
        )

    table = Watched(f"table:{fight.pk}", gm.member, player)
    return {
        "fog_square": table.cost(lambda n: paint("fog-squares", 70.5, 70.5 + n)),
        "fog_half": table.cost(lambda n: paint("lift-squares" if n % 2 else "fog-squares", 0.5, 60.5 + n, 99.5, 99.5)),
        "lift_room": table.cost(lambda n: paint("lift-room", 5.5 + n * ROOM, 85.5)),
        "door": table.cost(lambda n: gm.command("ruling", fight.pk, "swing_door", door=f"w{n + 1}")),
        "move": table.cost(move, 25),
        "table_page_ms": median(cpu_ms(lambda: gm.visit("table", fight.pk)) for _ in range(3)),
    }


def _importing(gm, encounter):
    from django.core.files.uploadedfile import SimpleUploadedFile

    file, replies = SimpleUploadedFile("caverns.dd2vtt", heavy_file()), []
    spent = cpu_ms(lambda: replies.append(gm.command("bring-map", encounter.pk, file=file)))
    assert replies[0].status_code in (200, 204), replies[0].text
    return {"import": {"mb": round(file.size / 2**20), "ms": spent}}


def measure():
    """In a campaign of its own. Django must be set up, with its tables made."""
    from campaigns import memory
    from encounters import roster
    from encounters.plans import Plan
    from play.fights.foes import foe_entrant
    from rules.common.documents import plain
    from rules.registry import SYSTEMS
    from steelage.demo import make_demo
    from tests.campaigns.visitors import Visitor

    member, players, demo = make_demo(SYSTEMS["steel-age"])
    gm, campaign = Visitor(member, HTTP_HOST="localhost"), member.campaign
    gm.command("ruling", demo.pk, "end")
    bandits = [foe_entrant(campaign.system.starters["bandit"])] * 8
    plan = roster.with_added(Plan(caverns(), party_at=(25, 25), foes_at=(45, 35)), bandits)
    encounter = campaign.encounters.create(name="The caverns", stored_plan=plain(plan))
    memory.start_afresh(campaign.pk)
    try:
        figures = _building(gm, encounter) | {"start_ms": cpu_ms(lambda: gm.command("start-fight", encounter.pk))}
        return figures | _fighting(gm, players[0], encounter.fights.get()) | _importing(gm, encounter)
    finally:
        memory.stop(campaign.pk)
