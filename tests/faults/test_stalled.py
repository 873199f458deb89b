"""A socket that stops reading, and a queue that stops moving."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from websockets.exceptions import ConnectionClosed

from campaigns.acts.commands import commanding
from campaigns.live.socket import TRY_LATER
from campaigns.web import errors
from tests.faults.remotes import hears

DRAFTS = 24
DEAF = {"max_queue": 0}
"""The client takes nothing more from the network while it holds a message."""


def rewrite(group, page, draft):
    """Each is a push of 200 KB to whoever is reading the page, since its long line is new."""
    body = f"Draft {draft}.\n\n```\n{draft}{'<' * 49_000}\n```"
    assert group.gm.command("edit-page", page.pk, title="Notes", audience="shared", body=body).is_success


@pytest.fixture
def page(group):
    return group.campaign.pages.create(author=group.gm.member, title="Notes", audience="shared")


def test_it_holds_up_nobody_and_nothing_piles_up_for_it(group, page):
    asleep, awake, *_ = group.players
    with asleep.watch(f"journal:{page.pk}", **DEAF) as stalled, awake.watch(f"journal:{page.pk}") as screen:
        for draft in range(DRAFTS):
            rewrite(group, page, draft)
            assert hears(screen, f"Draft {draft}.")
        # All that was kept for it, by the server and by the network together.
        assert hears(stalled, f"Draft {DRAFTS - 1}.") <= 8


@pytest.mark.parametrize(
    "server", [{"campaigns.live.socket.PATIENCE": 0.2, "campaigns.live.socket.MAX_SOCKETS": 1}], indirect=True
)
def test_it_gives_up_its_place_and_is_told_to_come_back(group, page):
    asleep = group.players[0]
    with asleep.watch(f"journal:{page.pk}", **DEAF) as stalled:
        for draft in range(50):
            rewrite(group, page, draft)
            with asleep.watch("home") as second:
                try:
                    assert second.recv(30)
                    break
                except ConnectionClosed:
                    continue
        else:
            pytest.fail("the stalled socket still counts against its member")
        with pytest.raises(ConnectionClosed) as closed:
            hears(stalled, "what never comes")
        assert closed.value.rcvd.code == TRY_LATER


@pytest.mark.parametrize("server", [{"steelage.handler.MOST_WAITING": 2}], indirect=True)
def test_a_full_queue_turns_moves_away_and_then_recovers(group):
    move = group.next_move()
    with ThreadPoolExecutor(3) as threads:
        with commanding(group.campaign.pk):
            replies = as_completed([threads.submit(move) for _ in range(3)], 30)
            first = next(replies).result()
            assert (first.status_code, first.text) == (503, errors.BUSY.text)
            assert group.gm.get(group.gm.url("table", group.fight_id)).status_code == 200
        assert [reply.result().status_code for reply in replies] == [204, 204]
    assert (move().status_code, group.moves) == (204, 1)
