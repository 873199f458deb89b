"""One table, served by two processes that share only PostgreSQL, Redis, a key and a folder of uploads."""

import signal
import time
from itertools import cycle

import pytest
from redis import Redis
from websockets.exceptions import ConnectionClosed

from campaigns.live import chores, room
from campaigns.log.chat import MESSAGES
from campaigns.models import Picture
from play.models import Fight
from tests.cluster.hosts import children_of, png
from tests.conftest import drop_other_connections
from tests.faults.remotes import Remote, until
from tests.pushes import next_push

SOON = room.CHECK_EVERY * 0.8
"""So that a room's own timer can't stand in for a message."""


def hears(screen, wanted, patience=SOON):
    deadline = time.monotonic() + patience
    while not wanted(content := next_push(screen, deadline - time.monotonic())):
        pass
    return content


def says(speaker, screen, text):
    assert speaker.command("chat", text=text).is_success
    hears(screen, lambda content: text in content)


def move(group, gm):
    assert gm.command("answer", group.fight_id, token=group.resolver.live.prompts[0].token).status_code == 204


def wait_for_redis(group, far, server):
    def is_back():
        for gm in (group.gm, far[0]):
            # A command is counted in Redis even if it is refused. A page asks Redis nothing.
            gm.command("answer", group.fight_id, token="stale")
        return server.output.count("Redis is back") == server.output.count("Redis can't be used")

    until(is_back)


def test_a_fight_is_played_to_its_end_through_both(group, far):
    with (
        group.gm.watch(group.screen, max_queue=None) as near_screen,
        far[0].watch(group.screen, max_queue=None) as far_screen,
    ):
        turns, moves, before = cycle([(group.gm, far_screen), (far[0], near_screen)]), 0, group.moves
        while not group.resolver.live.board.outcome:
            gm, other_screen = next(turns)
            move(group, gm)
            hears(other_screen, lambda content: content)
            moves += 1
        for screen in (near_screen, far_screen):
            says(far[1], screen, f"Well fought, {id(screen)}")
    assert group.moves - before == moves > 20
    assert all("data-outcome" in gm.get(gm.url("table", group.fight_id)).text for gm in (group.gm, far[0]))
    group.assert_sheets_agree()


def test_a_command_sent_again_to_the_other_host_counts_once(group, far):
    before, token = group.moves, group.resolver.live.prompts[0].token
    for gm in (group.gm, far[0]):
        headers = {"HX-Request": "true", "Idempotency-Key": "the-same"}
        assert gm.post(gm.url("answer", group.fight_id), data={"token": token}, headers=headers).status_code == 204
    assert group.moves == before + 1


def test_people_on_the_other_host_are_here_until_they_leave(group, far):
    def here(count):
        return lambda content: content.count('"Here"') == count

    with far[1].watch("home") as phone:
        hears(phone, here(1))
        until(lambda: here(2)(group.gm.get(group.campaign.get_absolute_url()).text))
        with group.gm.watch("home") as screen:
            hears(screen, here(2))
            hears(phone, here(2))
        hears(phone, here(1))


def test_autopilot_keeps_one_pace(group, far):
    Fight.objects.update(piloted=list(group.resolver.live.board.pieces))
    with group.gm.watch(group.screen, max_queue=None), far[1].watch(group.screen, max_queue=None):
        began, before = time.monotonic(), group.moves
        until(lambda: group.moves >= before + 6)
    assert time.monotonic() - began >= 6 * chores.PACE


def test_a_forecast_is_run_once_wherever_it_is_polled(group, far, hosts):
    def poll(gm):
        text = gm.get(gm.url("odds-from-here", group.fight_id)).text
        time.sleep(0.2)
        return 'id="poll-' not in text and text

    poll(group.gm)
    assert until(lambda: poll(far[0])) == poll(group.gm)
    assert 'data-fights="1000"' in poll(far[0])
    assert not children_of(hosts[1].process.pid), "the second host started no forecast worker"


def test_an_allowance_is_shared(group, far):
    speakers = cycle([group.players[0], far[1]])
    # The count starts again with each minute.
    until(lambda: time.time() % 60 < 50)
    statuses = [next(speakers).command("chat", text="Hi").status_code for _ in range(MESSAGES.a_minute + 1)]
    assert statuses.index(429) == MESSAGES.a_minute


def test_a_picture_sent_to_one_is_served_by_the_other(group, far):
    encounter = group.campaign.encounters.first()
    assert group.gm.post(group.gm.url("bring-map", encounter.pk), files={"file": ("a.png", png())}).status_code < 400
    served = far[0].get(far[0].url("map-picture", Picture.objects.get().key))
    assert (served.status_code, served.content[8:12]) == (200, b"WEBP")


def test_one_tells_how_far_the_other_has_got_with_an_import(transactional_db, hosts, gm):
    with Remote(gm.member, hosts[0].port) as near, Remote(gm.member, hosts[1].port) as far:
        archive, key = near.get(near.url("export-campaign")).content, {"Idempotency-Key": "an-import"}
        assert near.post("/campaigns/import/", files={"file": ("a.zip", archive)}, headers=key).status_code == 302
        assert far.get("/progress/", headers=key).json()["doing"]


def test_play_goes_on_when_postgres_has_dropped_every_connection(group, far):
    upload = group.gm.url("bring-map", group.campaign.encounters.first().pk)
    with far[1].watch(group.screen, max_queue=None) as phone:
        says(group.gm, phone, "Before")
        assert group.gm.post(upload).status_code == 400
        drop_other_connections()
        assert group.gm.post(upload).status_code == 400
        move(group, group.gm)
        says(group.gm, phone, "After")


def test_a_sign_out_reaches_the_other_host_even_while_redis_is_away(group, far, redis, hosts):
    home = group.campaign.get_absolute_url()
    with far[1].watch("home") as phone:
        assert far[1].get(home).status_code == 200
        # It comes back with what it held before.
        Redis.from_url(redis.url).save()
        redis.stop(kill=True)
        try:
            assert group.players[0].post("/sign-out/").status_code == 302
            assert far[1].get(home).status_code == 302
            with pytest.raises(ConnectionClosed):
                hears(phone, lambda content: False, patience=30)
        finally:
            redis.start()
    for server in hosts:
        wait_for_redis(group, far, server)
    assert far[1].get(home).status_code == 302


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_a_fight_goes_on_through_a_restart_of_redis(group, far, redis, hosts, fault):
    before, said = group.moves, [len(server.output) for server in hosts]
    with (
        group.gm.watch(group.screen, max_queue=None) as near_screen,
        far[1].watch(group.screen, max_queue=None) as phone,
    ):
        says(group.gm, phone, "Before")
        redis.stop(kill=True) if fault == "killed" else redis.process.send_signal(signal.SIGSTOP)
        try:
            for gm in (group.gm, far[0]) * 2:
                move(group, gm)
                assert gm.get(gm.url("table", group.fight_id)).status_code == 200
            says(group.gm, phone, "Meanwhile")
            says(far[1], near_screen, "And back")
            with far[2].watch(group.screen) as latecomer:
                hears(latecomer, lambda content: "Meanwhile" in content)
        finally:
            redis.start() if fault == "killed" else redis.process.send_signal(signal.SIGCONT)
        for server, start in zip(hosts, said, strict=True):
            wait_for_redis(group, far, server)
            assert server.output[start:].count("Redis can't be used") == 1
        # Both listen again, so they don't go on asking the database.
        client = Redis.from_url(redis.url)
        until(lambda: [count for _, count in client.pubsub_numsub(*client.pubsub_channels("*group*"))] == [2])
        says(group.gm, phone, "Afterwards")
        move(group, far[0])
    assert group.moves == before + 5
    group.assert_sheets_agree()
