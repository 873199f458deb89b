"""From an edit in the builder to the first verdict on it, on a real server, asking as the page does."""

import re
import time
from statistics import median

import httpx
from websockets.sync.client import connect

from rules.registry import SYSTEMS
from tests.benchmarks.crowd import CSRF, served

EDITS = 8


def _wait_for_plan(socket):
    """The push of a changed plan is what makes the page ask for its forecast."""
    while "/forecast/" not in socket.recv(30):
        pass


def _wait_for_verdict(client, builder):
    """Gives the number of fights behind it."""
    while not (fights := re.search(r'data-fights="(\d+)"', text := client.get(f"{builder}forecast/").text)):
        time.sleep(int(re.search(r"load delay:(\d+)ms", text)[1]) / 1000)
    return int(fights[1])


def _of_demo(server, system):
    """Each edit but the first lands while the forecast of the one before is still running."""
    from steelage.demo import make_demo
    from tests.campaigns.visitors import Visitor

    gm = make_demo(system).gm
    encounter = gm.campaign.encounters.get()
    builder, foe = encounter.get_absolute_url(), encounter.plan.entrants[-1].id
    cookie = f"steelage_session={Visitor(gm).cookies['steelage_session'].value}; steelage_csrf={CSRF}"
    headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "HX-Request": "true"}
    seconds, fights = [], []
    address = f"ws://127.0.0.1:{server.port}/ws/{gm.campaign_id}/builder:{encounter.pk}/"
    with (
        httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30) as client,
        connect(address, origin=server.url, additional_headers={"Cookie": headers["Cookie"]}, proxy=None) as socket,
    ):
        _wait_for_plan(socket)
        _wait_for_verdict(client, builder)
        for edit in range(EDITS):
            time.sleep(0.2 + edit * 0.013)
            began = time.perf_counter()
            client.post(f"{builder}undo/" if edit % 2 else f"{builder}entrants/{foe}/copy/").raise_for_status()
            _wait_for_plan(socket)
            fights.append(_wait_for_verdict(client, builder))
            seconds.append(time.perf_counter() - began)
        # Or it would share the worker with the next system's.
        while "load delay" in client.get(f"{builder}forecast/").text:
            time.sleep(0.25)
    return {"p50_seconds": round(median(seconds), 2), "most_seconds": round(max(seconds), 2), "fights": median(fights)}


def measure():
    with served() as server:
        return {id: _of_demo(server, system) for id, system in SYSTEMS.items()}
