"""People who reach a real server over loopback, as their browsers would."""

import secrets
import socket
import time
from contextlib import ExitStack
from functools import partial

import httpx
from django.conf import settings
from websockets.sync.client import connect

from campaigns.models import Campaign
from play.fights.lookup import find_fight
from play.fights.resolver import FightResolver
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor

CSRF = "a" * 32


class Remote(httpx.Client):
    def __init__(self, member, port):
        visitor = Visitor(member)
        self.member, self.port, self.url = member, port, visitor.url
        session = visitor.cookies[settings.SESSION_COOKIE_NAME]
        self.cookie = f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        headers = {"Cookie": self.cookie, "X-CSRFToken": CSRF}
        # Without `verify`, no certificates are loaded, which is slow and of no use over plain HTTP.
        super().__init__(
            base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, verify=False, timeout=30
        )

    def order(self, route, *ids, **data):
        """A command that can be sent any number of times, always with the same key."""
        headers = {"HX-Request": "true", "Idempotency-Key": secrets.token_hex(8)}
        return partial(self.post, self.url(route, *ids), data=data, headers=headers)

    def command(self, route, *ids, **data):
        return self.order(route, *ids, **data)()

    def watch(self, screen, **options):
        address = f"127.0.0.1:{self.port}"
        with ExitStack() as on_failure:
            line = on_failure.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
            line.connect(("127.0.0.1", self.port))
            on_failure.pop_all()
        return connect(
            f"ws://{address}/ws/{self.member.campaign_id}/{screen}/",
            sock=line,
            origin=f"http://{address}",
            additional_headers={"Cookie": self.cookie},
            ping_interval=None,
            close_timeout=0.1,
            **options,
        )


class Group:
    """The demo's GM and players, in the middle of its fight."""

    def __init__(self, port):
        gm, players, fight = make_demo(SYSTEMS["steel-age"])
        self.everyone = [Remote(member, port) for member in (gm, *players)]
        self.gm, *self.players = self.everyone
        self.fight_id, self.screen = fight.pk, f"table:{fight.pk}"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for remote in self.everyone:
            remote.close()

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.member.campaign_id)

    @property
    def resolver(self):
        return FightResolver(find_fight(self.campaign, self.fight_id))

    @property
    def moves(self):
        return find_fight(self.campaign, self.fight_id).revisions.count() - 1

    def next_move(self):
        """The GM takes the first suggestion."""
        return self.gm.order("answer", self.fight_id, token=self.resolver.live.prompts[0].token)

    def assert_sheets_agree(self):
        resolver = self.resolver
        fighters = resolver.live.board.fighters
        for piece, character in resolver.controllers.characters.items():
            if piece in fighters:
                assert character.sheet.health == fighters[piece].health
        on_the_board = resolver.system.sheets(resolver.live.board)
        for piece, character in resolver.controllers.characters.items():
            assert _within(on_the_board[piece], character.document["sheet"]), character.name


def _within(part, whole):
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_within(value, whole.get(name)) for name, value in part.items())
    return part == whole


def hears(screen, text):
    """The number of messages up to the one with this text."""
    count = 1
    while text not in screen.recv(30):
        count += 1
    return count


def until(look):
    deadline = time.monotonic() + 60
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return seen
