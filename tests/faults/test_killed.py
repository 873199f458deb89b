"""The server is killed again and again, with commands in flight."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import pytest
from django.db import connection
from websockets.exceptions import WebSocketException

from holdings import treasury
from tests.faults.remotes import until

KILLS = 20


class Sender:
    """It keeps a command, with its key, until the server has answered it."""

    def __init__(self, remote):
        self.remote, self.unanswered, self.last, self.taken = remote, None, None, 0

    def send(self, order):
        self.unanswered = order
        response = order()
        self.unanswered = None
        # Someone else's answer can do away with a prompt.
        assert response.status_code in (200, 204, 409), response.text
        if response.is_success:
            self.last, self.taken = order, self.taken + 1

    def catch_up(self):
        if self.unanswered:
            self.send(self.unanswered)
        elif self.last:
            # As if the reply had been lost, which a kill seldom happens to cause.
            assert self.last().is_success

    def carry_on(self, group):
        with suppress(httpx.TransportError, WebSocketException, OSError):
            self.catch_up()
            self.play(group)


class Player(Sender):
    def play(self, group):
        """Answers whatever the socket asks."""
        with self.remote.watch(group.screen) as screen:
            for push in screen:
                if form := re.search(r"data-prompt=.*?</form>", push):
                    tokens = re.findall(r'name=\\"token\\" value=\\"(\w+)', form[0])
                    self.send(self.remote.order("answer", group.fight_id, token=tokens))


class Paymaster(Sender):
    """An answer can't count twice, since it names its prompt. Only its key stops a payment from doing so."""

    def play(self, group):
        while True:
            details = {"source": "world", "destination": "party", "coins": 1, "reason": f"Coin {self.taken}"}
            self.send(self.remote.order("transfer", **details))
            time.sleep(0.05)


def taken(senders):
    return sum(sender.taken for sender in senders)


def in_flight(senders):
    return sum(bool(sender.unanswered) for sender in senders)


def coins(group):
    return list(group.campaign.ledger.filter(reason__startswith="Coin").order_by("pk").values_list("reason", flat=True))


def play_and_kill(server, group, players, paymaster, random):
    # With nobody else holding the database open, the next to open it has to recover it.
    connection.close()
    moves, payments = taken(players) + random.randint(1, 4), paymaster.taken + 100
    with ThreadPoolExecutor(6) as threads:
        playing = [threads.submit(sender.carry_on, group) for sender in (*players, paymaster)]
        try:
            # The payments are for when the fight is over early.
            until(lambda: taken(players) >= moves or paymaster.taken >= payments or any(one.done() for one in playing))
            time.sleep(random.uniform(0, 0.03))
        finally:
            server.kill()
    for one in playing:
        one.result()


@pytest.mark.sweep
def test_twenty_kills_lose_nothing_and_repeat_nothing(server, group):
    random, players, paymaster = Random(10), [Player(remote) for remote in group.everyone], Paymaster(group.gm)
    purse, cut_off = treasury.purse(group.campaign), 0
    for _ in range(KILLS):
        play_and_kill(server, group, players, paymaster, random)
        assert taken(players) <= group.moves <= taken(players) + in_flight(players)
        assert paymaster.taken <= len(coins(group)) <= paymaster.taken + in_flight([paymaster])
        group.assert_sheets_agree()
        cut_off += in_flight([*players, paymaster])
        server.start()
    for sender in (*players, paymaster):
        sender.catch_up()
    assert group.moves == taken(players) >= KILLS
    assert coins(group) == [f"Coin {number}" for number in range(paymaster.taken)]
    assert treasury.purse(group.campaign) == purse + paymaster.taken
    group.assert_sheets_agree()
    assert cut_off
    print(
        group.moves,
        paymaster.taken,
        cut_off,
        group.resolver.live.board.round,
        group.campaign.changes.count(),
    )
