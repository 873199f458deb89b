"""A real answer in the demo fight, from its POST until the last of seven sockets has it."""

import asyncio
import subprocess
import sys
import time
from statistics import fmean

from tests.benchmarks.crowd import Line, Screen, Table, percentiles, served

ANSWERS, WARM_UP, SOCKETS = 200, 20, 7


async def until_all_hear(screens, sent):
    """None if some screen had nothing new to show, and so was sent nothing."""
    heard = await asyncio.gather(*[screen.hears_after(sent, 0.3) for screen in screens])
    return max(screen.heard for screen in screens) - sent if all(heard) else None


async def run(tables, floor_port):
    """Ours and the floor take turns, so that both see the machine in the same state."""
    bare = [await Screen(Line(floor_port)).open("/") for _ in range(SOCKETS)]
    ours, floor, sizes = [], [], []
    for table in tables:
        if len(ours) >= WARM_UP + ANSWERS:
            break
        await table.open()
        await asyncio.sleep(0.2)
        while table.mover and len(ours) < WARM_UP + ANSWERS:
            players = table.screens[1:]
            before = sum(screen.bytes for screen in players)
            if (sent := await table.answer()) is None:
                # That prompt had been answered, and the next is still on its way.
                await asyncio.sleep(0.05)
                continue
            ours.append(await until_all_hear(table.screens, sent))
            await asyncio.sleep(0.01)
            sizes.append((sum(screen.bytes for screen in players) - before) / len(players))
            sent = time.perf_counter()
            await bare[0].line.request("POST", "/")
            floor.append(await until_all_hear(bare, sent))
            await asyncio.sleep(0.01)
    return ours[WARM_UP:], floor[WARM_UP:], sizes[WARM_UP:]


def measure(system="steel-age"):
    command = [sys.executable, "-m", "tests.benchmarks.floor"]
    with served() as server, subprocess.Popen(command, stdout=subprocess.PIPE) as bare:
        try:
            tables = [Table(server.port, SOCKETS, system) for _ in range(10)]
            ours, floor, sizes = asyncio.run(run(tables, int(bare.stdout.readline())))
        finally:
            bare.kill()
    (p50, p95), (floor_p50, _) = percentiles([one for one in ours if one]), percentiles(floor)
    figures = {"p50_ms": p50, "p95_ms": p95, "floor_p50_ms": floor_p50, "times_the_floor": round(p50 / floor_p50, 1)}
    return figures | {
        "bytes_per_move": round(fmean(sizes)),
        "answers": len(ours),
        "not_for_every_screen": ours.count(None),
    }
