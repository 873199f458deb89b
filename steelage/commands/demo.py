"""`steelage demo`: make a campaign that is ready to play, and print its links."""

import argparse
import json

from campaigns.accounts import links
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from steelage.ports import last_origin


def run(options: argparse.Namespace) -> None:
    demo = make_demo(SYSTEMS[options.system])
    gm, *players = [links.seat_link(member) for member in (demo.gm, *demo.players)]
    if options.json:
        print(json.dumps({"gm": gm, "players": players, "table": demo.fight.get_absolute_url()}))
        return
    print("Open each link in its own browser or private window. Each works once.")
    for member, link in zip((demo.gm, *demo.players), (gm, *players), strict=True):
        print(f"{member.name:>10}  {last_origin()}{link}")
