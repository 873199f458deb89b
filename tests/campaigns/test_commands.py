from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpResponse

from campaigns import log
from campaigns.members.access import WRITE, for_members, for_players
from campaigns.models import Campaign, LogEntry, Receipt
from rules.engine.errors import Illegal, Stale
from tests.campaigns.visitors import Visitor


def everything():
    return [list(model.objects.values()) for model in (Campaign, LogEntry, Receipt)]


@pytest.fixture
def send(rf):
    def send(view, visitor):
        request = rf.post("/", headers={"Idempotency-Key": "tap"})
        request.user, request.htmx = visitor.member.account, True
        request.session = visitor.session
        return view(request, campaign=visitor.member.campaign_id)

    return send


def test_a_repeated_command_counts_once_and_is_answered_as_before(gm, campaign):
    first, second = (gm.command("invite", key="tap", role="player") for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert campaign.invitations.count() == 2


def test_another_key_or_other_values_make_a_new_command(gm, campaign):
    for key, role in [("one", "player"), ("two", "player"), ("two", "spectator")]:
        gm.command("invite", key=key, role=role)
    assert campaign.invitations.count() == 4


def test_copies_that_arrive_together_count_once(transactional_db, gm, campaign):
    def tap(device):
        try:
            return device.command("invite", key="tap", role="player").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(tap, [Visitor(gm.member) for _ in range(4)])) == [200] * 4
    assert campaign.invitations.count() == 2


@pytest.mark.parametrize(("refusal", "status"), [(Illegal("No."), 400), (Stale("Too late."), 409), (None, 422)])
def test_a_refused_command_writes_nothing(gm, send, django_capture_on_commit_callbacks, refusal, status):
    @for_members(WRITE)
    def view(request, member):
        log.note(member.campaign, "Half done.")
        if refusal:
            raise refusal
        return HttpResponse(status=422)

    before = everything()
    with django_capture_on_commit_callbacks() as notifications:
        assert send(view, gm).status_code == status
    assert (everything(), notifications) == (before, [])


def test_a_spectator_only_watches(gm, player, send):
    view = for_players(WRITE)(lambda request, member: HttpResponse(status=204))
    assert send(view, player).status_code == 204
    gm.command("change-role", player.member.pk, role="spectator")
    with pytest.raises(PermissionDenied, match="only watch"):
        send(view, player)


def test_a_command_takes_a_post_from_our_own_page(gm, player):
    url = gm.url("remove-member", player.member.pk)
    assert gm.get(url).status_code == 405
    assert Visitor(gm.member, enforce_csrf_checks=True).post(url).status_code == 403
    assert player.visit("campaign").status_code == 200
