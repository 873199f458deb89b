"""Many tables at once, each answering every two seconds, with a forecast running. Then three times that, and back."""

import asyncio
import re
import time
from pathlib import Path
from random import Random

from tests.benchmarks.cpu import family, is_serving, seconds_by_part
from tests.benchmarks.crowd import Line, Table, percentiles, served

SOCKETS, PACE, PATIENCE = 6, 2.0, 30


async def play(table, start, pace, seconds, waits):
    """A move counts as delivered once it is acknowledged and the GM has it. Its time is that of its last socket."""
    await asyncio.sleep(start * pace)
    began = time.perf_counter()
    for beat in range(1, round(seconds / pace) + 1):
        if not await table.has_a_mover():
            return
        sent = await table.answer()
        is_delivered = sent and await table.screens[0].hears_after(sent, PATIENCE)
        await asyncio.sleep(max(began + beat * pace - time.perf_counter(), 0.05))
        waits.append(max(screen.heard for screen in table.screens) - sent if is_delivered else None)


async def stretch(tables, pace, seconds):
    waits, random, began = [], Random(1), time.perf_counter()
    await asyncio.gather(*[play(table, random.random(), pace, seconds, waits) for table in tables])
    delivered = [wait for wait in waits if wait]
    p50, p95 = percentiles(delivered)
    took = round(time.perf_counter() - began)
    return {"sent": len(waits), "delivered": len(delivered), "p50_ms": p50, "p95_ms": p95, "seconds": took}


async def keep_forecasting(table):
    """Each move makes "The odds from here" start again."""
    line = Line(table.screens[0].line.port, table.screens[0].line.cookie)
    while True:
        assert await line.request("GET", f"{table.url}odds/") == 200
        await asyncio.sleep(0.5)


async def sockets_behind(table):
    """A move may have nothing for some screen, so a last word, which all must get, shows that none has been lost."""
    sent = time.perf_counter()
    await table.screens[0].line.request("POST", f"{table.home}chat/", text="Good night")
    return sum([not (await one.hears_after(sent, PATIENCE) and "Good night" in one.text) for one in table.screens])


def peak_megabytes(server_pid):
    """The server's own, and then its forecast workers'."""
    peaks = {True: 0, False: 0}
    for pid in family(server_pid):
        peaks[is_serving(pid)] += int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
    return round(peaks[True] / 1024), round(peaks[False] / 1024)


async def run(tables, pid):
    for table in tables:
        await table.open()
    await asyncio.sleep(2)
    forecasting = asyncio.create_task(keep_forecasting(tables[0]))
    before = seconds_by_part(pid)
    figures = await stretch(tables, PACE, 60)
    figures["cpu_ms_per_move"] = {
        part: round((used - before[part]) * 1000 / figures["sent"], 2) for part, used in seconds_by_part(pid).items()
    }
    figures["rss_mb"], figures["helpers_rss_mb"] = peak_megabytes(pid)
    figures["at_three_times"] = await stretch(tables, PACE / 3, 15)
    figures["afterwards"] = await stretch(tables, PACE, 10)
    assert not forecasting.done(), forecasting.exception()
    forecasting.cancel()
    return figures | {"sockets_behind": sum([await sockets_behind(table) for table in tables])}


def measure(tables=50, workers=1):
    with served(*["--workers", str(workers)] * (workers > 1)) as server:
        return asyncio.run(run([Table(server.port, SOCKETS) for _ in range(tables)], server.process.pid))
