"""`steelage demo`: make a campaign that is ready to play, and print its links."""

import argparse
import json

from django.urls import reverse

from campaigns.accounts import links
from rules.engine.errors import Illegal
from rules.registry import SYSTEMS
from steelage.demo import make_demo, start_first_adventure
from steelage.ports import last_origin


def run(options: argparse.Namespace) -> None:
    if not options.adventure:
        demo = make_demo(SYSTEMS[options.system])
        members, table = [demo.gm, *demo.players], demo.fight.get_absolute_url()
    elif options.system == (its_system := next(iter(SYSTEMS))):
        started = start_first_adventure()
        members, table = [started.gm, *started.players], reverse("stage-scene", args=[started.gm.campaign_id])
    else:
        raise Illegal(f"The first adventure is for {its_system}. Leave out --system.")
    gm, *players = [links.seat_link(member) for member in members]
    if options.json:
        print(json.dumps({"gm": gm, "players": players, "table": table}))
        return
    print("Open each link in its own browser or private window. Each works once.")
    for member, link in zip(members, (gm, *players), strict=True):
        print(f"{member.name:>10}  {last_origin()}{link}")
