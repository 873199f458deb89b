import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.accounts import links
from campaigns.models import Link
from tests.campaigns.visitors import PASSWORD, Visitor, link_in


@pytest.fixture
def link(gm, player):
    return link_in(gm.command("seat-link", player.member.pk))


def test_a_link_opens_its_seat_once(link, player, campaign):
    phone, latecomer = Visitor(), Visitor()
    assert phone.post(link, follow=True).request["PATH_INFO"] == campaign.get_absolute_url()
    assert phone.account_id == player.account_id == player.member.account_id
    assert (latecomer.post(link).status_code, latecomer.account_id) == (410, None)


def test_a_spent_link_tells_someone_still_signed_in_that_they_are(link):
    phone = Visitor()
    phone.post(link)
    assert "still signed in" in phone.get(link).text
    assert "still signed in" not in Visitor().get(link).text


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_preview_sees_one_form_with_one_button_and_spends_nothing(link, gm, is_signed_in):
    previewer = gm if is_signed_in else Visitor()
    before = previewer.account_id
    previewer.head(link)
    main = re.search("<main.*</main>", previewer.get(link).text, re.DOTALL)[0]
    assert (main.count("<form"), main.count("<button")) == (1, 1)
    assert previewer.account_id == before
    assert Visitor().post(link).status_code == 302


def test_a_link_is_not_spent_by_another_sites_form(link):
    assert Visitor(enforce_csrf_checks=True).post(link).status_code == 403
    assert Visitor().get(link).status_code == 200


def test_only_a_hash_is_stored(link):
    assert link.split("/")[2] not in repr(list(Link.objects.values()))
    assert Visitor().post(f"/sign-in/{Link.objects.get().digest}/").status_code == 410


@pytest.mark.parametrize(("hours", "status"), [(23.9, 302), (24.1, 410)])
def test_a_link_lasts_a_day(link, monkeypatch, hours, status):
    later = timezone.now() + timedelta(hours=hours)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert Visitor().post(link).status_code == status


def test_a_gm_gets_links_only_for_passwordless_seats_of_that_campaign(gm, player, other_gm):
    assert other_gm.command("seat-link", player.member.pk).status_code == 404
    assert player.command("seat-link", player.member.pk).status_code == 403
    assert gm.command("seat-link", gm.member.pk).status_code == 400
    assert not Link.objects.exists()


def test_a_gms_link_dies_however_the_seat_gets_a_password(link, player):
    player.member.account.set_password(PASSWORD)
    player.member.account.save()
    assert Visitor().post(link).status_code == 410


def test_removal_ends_a_seats_links(link, gm, player):
    gm.command("remove-member", player.member.pk)
    assert Visitor().post(link).status_code == 410


def test_a_link_serves_only_its_own_purpose(link):
    account = {"username": "New", "password": PASSWORD}
    assert Visitor().post(link.replace("sign-in", "welcome"), account).status_code == 410
    assert Visitor().post(links.founder_link().replace("welcome", "sign-in")).status_code == 410
