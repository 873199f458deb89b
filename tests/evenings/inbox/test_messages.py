"""Messages to a group's chat. The only service is a stand-in on loopback."""

import io
import json
import queue
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.acts.commands import commanding
from campaigns.models import Page
from evenings.inbox import delivery, messages, outbox, services
from evenings.inbox.models import Connection, Question, Reminder
from evenings.recaps.signals import recap_shared
from rules.engine.errors import Malformed
from tests.evenings.test_since import share_a_recap
from tests.play.tables import Table, foe

SECRET = "hush-hush-token"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.heard.put(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
        self.server.may_answer.wait(10)
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.heard, server.status, server.may_answer = queue.Queue(), 200, threading.Event()
        server.address = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def settle():
    for _ in range(1000):
        if not (outbox._queues or outbox._timers):
            return
        time.sleep(0.01)
    raise AssertionError("the outbox never emptied")


def heard(service):
    settle()
    return [service.heard.get() for _ in range(service.heard.qsize())]


def as_owner(gm, **data):
    return gm.post(reverse("connections"), {"campaign": gm.member.campaign_id, **data})


@pytest.fixture
def connect(transactional_db, gm, service, monkeypatch, settings):
    settings.PUBLIC_ORIGIN = "https://table.example"
    monkeypatch.setattr(messages, "GRACE", 0)

    def connect():
        assert as_owner(gm, address=service.address).status_code == 302
        settle()

    yield connect
    settle()


def test_your_move_goes_once_to_whoever_is_away(connect, service, gm, player, friend, seeded, monkeypatch):
    heroes = {player: ("brannoch", (2, 2)), friend: ("brannoch", (2, 3))}
    duel, id = Table(gm, heroes, foe("bandit", (3, 2))).until("declare"), gm.member.campaign_id
    monkeypatch.setattr(messages, "members_here", lambda id: {gm.member.pk, friend.member.pk})
    connect()
    assert heard(service) == [f"“The Salt Road”: Your move, Pip. https://table.example/campaigns/{id}/inbox/"]
    Reminder.objects.update(sent=timezone.now() - timedelta(days=3))
    duel.answer(friend, duel.piece(friend))
    assert heard(service) == []

    duel.undo()
    assert len(heard(service)) == 1
    later = []
    monkeypatch.setattr(messages, "_look_after", lambda seconds, id: later.append(seconds))
    duel.redo()
    messages.remind(id)
    assert (heard(service), 590 < max(later) <= 600) == ([], True)


def test_a_request_is_told_once_by_racing_processes_and_without_its_words(connect, service, player, monkeypatch):
    connect()
    monkeypatch.setattr(messages, "_look_after", lambda seconds, id: None)
    for question in ("Can I rob Quill?", "And then flee?"):
        Reminder.objects.update(sent=timezone.now() - timedelta(days=1))
        player.command("ask-gm", question=question)
        with ThreadPoolExecutor(3) as processes:
            list(processes.map(messages.remind, [player.member.campaign_id] * 3))
        assert [text.split(" https")[0] for text in heard(service)] == [
            "“The Salt Road”: A request is waiting for the GM."
        ]


def test_a_recap_is_told_once_however_often_it_is_shared(connect, service, gm):
    connect()
    page = share_a_recap(gm)
    assert gm.command("share-recap", page.pk).status_code == 204
    page.audience = Page.Audience.SECRET
    page.save()
    assert gm.command("share-recap", page.pk).status_code == 204
    assert Page.objects.get(pk=page.pk).audience == Page.Audience.SHARED
    assert sum("a new recap" in text for text in heard(service)) == 1


def test_a_recap_is_told_as_text_and_only_once_it_is_stored(connect, service, campaign):
    connect()
    page = Page(pk=7, campaign=campaign, title="@everyone [go](http://a.b)")

    def share(fails):
        with commanding(campaign.pk) as locked:
            recap_shared.send(Page, campaign=locked, page=page)
            if fails:
                raise Malformed

    with pytest.raises(Malformed):
        share(fails=True)
    share(fails=False)
    (text,) = heard(service)
    assert "“＠everyone ［go］(http：／／a．b)”. https://table.example/" in text


def test_a_failing_service_holds_up_nothing_and_its_address_stays_secret(connect, service, gm, monkeypatch, caplog):
    connect()
    service.status = 404
    as_owner(gm, test="")
    settle()
    page = gm.get(reverse("connections")).text
    assert "The service refused it, with status 404." in page

    monkeypatch.setattr(outbox, "MAX_QUEUED", 2)
    monkeypatch.setattr(delivery, "PAUSES", (0,))
    heard(service)
    service.may_answer.clear()
    as_owner(gm, test="")
    service.heard.get(timeout=10)
    assert [as_owner(gm, test="").status_code for _ in range(3)] == [302] * 3
    assert gm.command("chat", text="Still here").status_code == 204
    assert len(outbox._queues[gm.member.campaign_id]) == 2
    assert all(one.daemon for one in threading.enumerate() if one.name in ("outbox", "message"))
    monkeypatch.setattr(services, "TIMEOUT", 0.05)
    assert services.post(service.address, "Hello")
    service.may_answer.set()
    settle()

    archive = zipfile.ZipFile(io.BytesIO(b"".join(gm.visit("export-campaign").streaming_content)))
    archived = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert SECRET not in page + gm.visit("log").text + caplog.text + archived
    as_owner(gm, disconnect="")
    assert not Connection.objects.exists()


def test_a_failed_message_is_tried_a_few_times_and_then_kept_to_send_again(connect, service, gm, player, monkeypatch):
    monkeypatch.setattr(delivery, "PAUSES", (0.01, 0.01))
    connect()
    service.status = 500
    with commanding(gm.member.campaign_id) as locked:
        recap_shared.send(Page, campaign=locked, page=Page(pk=7, campaign=locked, title="The ford"))
    assert ["The ford" in text for text in heard(service)] == [True] * 3
    assert "Send again now" in gm.get(reverse("connections")).text
    service.status = 200
    for expected in (1, 0):
        as_owner(gm, again="")
        assert sum("The ford" in text for text in heard(service)) == expected


def test_a_message_that_is_refused_for_its_text_is_given_up(connect, service, gm, monkeypatch):
    monkeypatch.setattr(delivery, "PAUSES", (0.01,))
    connect()
    service.status = 400
    with commanding(gm.member.campaign_id) as locked:
        recap_shared.send(Page, campaign=locked, page=Page(pk=7, campaign=locked, title="The ford"))
    assert len(heard(service)) == 2
    service.status = 200
    as_owner(gm, test="")
    assert ["This is a test" in text for text in heard(service)] == [True]


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_failed_reminder_is_sent_later_if_it_still_waits(connect, service, player, monkeypatch, is_withdrawn):
    connect()
    pauses, id = [], player.member.campaign_id
    monkeypatch.setattr(messages, "_look_after", lambda seconds, id: pauses.append(round(seconds, -1)))
    player.command("ask-gm", question="Can I rob Quill?")
    service.status = 500
    messages.remind(id)
    messages.remind(id)
    assert (len(heard(service)), pauses[-2:]) == (1, [60, 60])
    service.status = 200
    Connection.objects.update(failed=timezone.now() - timedelta(minutes=1))
    if is_withdrawn:
        Question.objects.all().delete()
    messages.remind(id)
    messages.remind(id)
    assert sum("A request is waiting" in text for text in heard(service)) == (0 if is_withdrawn else 1)


def test_a_gm_who_isnt_the_owner_cant_connect(other_gm, service):
    tries = [{"address": service.address}, {"test": ""}, {"disconnect": ""}]
    assert [as_owner(other_gm, **data).status_code for data in tries] == [403] * 3
    assert not Connection.objects.exists()


@pytest.mark.parametrize(
    "start", ["syslog://", "dbus://", "file:///", "https://127.0.0.1/", "", "json://127.0.0.1/?%74emplate="]
)
def test_only_a_service_on_the_network_is_taken(gm, start):
    response = as_owner(gm, address=start + SECRET)
    assert (response.status_code, SECRET in response.text, Connection.objects.exists()) == (422, False, False)


def test_with_nobody_here_autopilot_plays_up_to_the_next_persons_move(connect, service, gm, player, seeded):
    duel = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")
    duel.send(gm, "pilot-foes", on="1")
    duel.answer(player, duel.piece(player))
    player.member.characters.update(is_away=True)
    head = duel.fight.head_id
    connect()
    assert (heard(service), duel.fight.head_id) == ([], head), "nobody at all is playing"
    player.member.characters.update(is_away=False)
    messages.remind(gm.member.campaign_id)
    assert [text.split(" https")[0] for text in heard(service)] == ["“The Salt Road”: Your move, Pip."]
