"""A step in a place, from its POST until the last socket has it. Steps take turns with moves in the demo fight."""

import asyncio
import re
import time
from collections import defaultdict
from html import unescape
from pathlib import Path
from statistics import fmean, median

from tests.benchmarks import big_maps
from tests.benchmarks.cpu import thread_seconds
from tests.benchmarks.crowd import CSRF, Line, Screen, Table, percentiles, served
from tests.benchmarks.explorers import Explorers, cellars
from tests.benchmarks.push import SOCKETS, WARM_UP

STEPS = 120


async def timed(server, screens, send):
    """The wait for the last screen that had news, the server's processor time, and the bytes to a player."""
    players = screens[1:]
    used, received, sent = thread_seconds(server.process.pid), sum(one.bytes for one in players), time.perf_counter()
    if not (await send() and await screens[0].hears_after(sent, 5)):
        return None
    await asyncio.gather(*[screen.hears_after(sent, 0.1) for screen in players])
    await asyncio.sleep(0.01)
    return (
        max(screen.heard for screen in screens) - sent,
        thread_seconds(server.process.pid) - used,
        (sum(one.bytes for one in players) - received) / len(players),
    )


async def fetch_pictures(server, screen):
    """The processor time for the parts of the picture that a phone has just been told of."""
    used = thread_seconds(server.process.pid)
    for url in re.findall(r'href=\\"([^"]*part=[^"]*)\\"', screen.text):
        assert await screen.line.request("GET", unescape(url)) == 200
    screen.text = ""
    return thread_seconds(server.process.pid) - used


async def run(server, party, tables):
    cookies = [visitor.cookies["steelage_session"].value for visitor in (party.gm, *party.players)]
    lines = [Line(server.port, f"steelage_session={cookie}; steelage_csrf={CSRF}") for cookie in cookies]
    path, url = f"/ws/{party.gm.member.campaign_id}/place:{party.encounter.pk}/", party.gm.url("place-tap")
    screens = [await Screen(line).open(path) for line in [*lines, *lines[1:]][:SOCKETS]]
    samples, pictures, table = defaultdict(list), [], None

    async def tap():
        return await lines[turn + 1].request("POST", url, **data) == 204

    for number in range(WARM_UP + STEPS):
        turn, kind, data = await asyncio.to_thread(lambda: party.next_tap(party.visit))
        taken = {kind: await timed(server, screens, tap)}
        pictures.append(await fetch_pictures(server, screens[turn + 1]))
        if not (table and await table.has_a_mover()):
            await (table := tables.pop()).open()
            await table.has_a_mover()
        taken["fight_move"] = await timed(server, table.screens, table.answer)
        for kind, sample in taken.items():
            if sample and number >= WARM_UP:
                samples[kind].append(sample)
    return samples, pictures[WARM_UP:]


def summary(samples):
    waits, seconds, sizes = zip(*samples, strict=True)
    p50, p95 = percentiles(waits * 2 if len(waits) == 1 else waits)
    figures = {"p50_ms": p50, "p95_ms": p95, "cpu_ms": round(median(seconds) * 1000, 1)}
    return figures | {"worst_cpu_ms": round(max(seconds) * 1000), "bytes": round(fmean(sizes)), "count": len(samples)}


def measure(map=None):
    file, figures = Path(map).read_bytes() if map else cellars(), {}
    cases = {
        "lit": (file, {}),
        "dark": (file, {"is_dark": True}),
        "own_sight": (file, {"own_sight": True}),
        "largest": (largest := big_maps.heavy_file(), {}),
        "largest_dark": (largest, {"is_dark": True}),
    }
    with served() as server:
        for name, (file, options) in cases.items():
            party, tables = Explorers(file, **options), [Table(server.port, SOCKETS) for _ in range(5)]
            samples, pictures = asyncio.run(run(server, party, tables))
            kinds = {kind: summary(some) for kind, some in samples.items()}
            figures |= {f"{name}_{kind}": kinds[kind] for kind in sorted(kinds, reverse=True)}
            figures[f"{name}_pictures_cpu_ms"] = round(fmean(pictures) * 1000, 1)
            figures[f"{name}_times_a_fight_move"] = round(kinds["step"]["p50_ms"] / kinds["fight_move"]["p50_ms"], 2)
    return figures
