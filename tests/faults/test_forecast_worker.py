import os
import re
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from tests.faults.remotes import until
from tests.forms import words

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="a process's children are read from /proc")


def is_worker(pid):
    with suppress(OSError):
        return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()


def workers_of(server):
    children = []
    for thread in Path(f"/proc/{server.pid}/task").iterdir():
        with suppress(OSError):
            children += (thread / "children").read_text().split()
    return [int(pid) for pid in children if is_worker(pid)]


@pytest.mark.parametrize("server", [{"encounters.forecasts.jobs.FIGHTS": 10**6}], indirect=True)
def test_a_forecast_outlives_its_worker_and_no_worker_outlives_the_server(server, group):
    def fights():
        response = group.gm.get(group.gm.url("odds-from-here", group.fight_id))
        assert 'id="poll-' in response.text, words(response)
        return int(played[1].replace(",", "")) if (played := re.search(r"([\d,]+) fight", words(response))) else 0

    until(fights)
    (worker,) = workers_of(server)
    os.kill(worker, signal.SIGKILL)
    (replacement,) = until(lambda: fights() and set(workers_of(server)) - {worker})
    so_far = fights()
    assert so_far
    until(lambda: fights() > so_far)
    assert group.next_move()().status_code == 204
    server.kill()
    until(lambda: not is_worker(replacement))
