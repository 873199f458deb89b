from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from campaigns.accounts import links
from campaigns.accounts.signing_in import find_account
from campaigns.models import Account, Campaign
from campaigns.web import throttle
from rules.engine.errors import Illegal
from tests.campaigns.visitors import PASSWORD, Visitor, joined, link_in

pytestmark = pytest.mark.django_db
NEW_CAMPAIGN = {"name": "Mine", "system": "steel-age"}


def test_the_first_account_owns_the_server_and_ends_every_owner_link():
    link, spare, visitor = links.owner_link(), links.owner_link(), Visitor()
    assert "one-time link" in visitor.get("/", follow=True).text
    assert visitor.get(link).status_code == 200
    visitor.post(link, {"username": "Mara", "password": PASSWORD})
    assert Account.objects.get(pk=visitor.account_id).is_superuser
    for path in (link, spare):
        assert Visitor().post(path, {"username": "Late", "password": PASSWORD}).status_code == 410
    assert Account.objects.count() == 1


@pytest.mark.parametrize("password", ["", "short", "password"])
def test_a_weak_password_does_not_spend_the_owner_link(password):
    link = links.owner_link()
    assert Visitor().post(link, {"username": "Mara", "password": password}).status_code == 422
    assert not Account.objects.exists()
    assert Visitor().get(link).status_code == 200


def test_the_owner_brings_in_a_founder_who_does_not_own_the_server(gm):
    link, founder = link_in(gm.post("/server/", {"invite": ""})), Visitor()
    founder.post(link, {"username": "Odo", "password": PASSWORD})
    founder.post("/campaigns/new/", NEW_CAMPAIGN)
    assert Campaign.objects.get(name="Mine").members.get(role="gm").account_id == founder.account_id
    assert founder.post("/server/", {"invite": ""}).status_code == 403
    assert Visitor().get(link).status_code == 410


def test_the_owner_decides_who_may_start_campaigns(gm, player):
    def tries():
        return [player.post(path, NEW_CAMPAIGN).status_code for path in ("/campaigns/new/", "/demo/")]

    choice = {"account": player.member.account_id}
    gm.post("/server/", {**choice, "allow": ""})
    assert tries() == [403, 403], "a seat has no password"
    player.set_password("Pip")
    assert tries() == [403, 403]
    assert player.post("/server/", {**choice, "allow": ""}).status_code == 403
    gm.post("/server/", {**choice, "allow": ""})
    assert tries() == [302, 302]
    gm.post("/server/", {**choice, "forbid": ""})
    assert tries() == [403, 403]


def test_demo_seats_have_no_password_and_no_powers(gm):
    gm.post("/demo/")
    seats = Account.objects.exclude(pk=gm.account_id)
    assert [(seat.is_seat, seat.is_superuser, seat.can_start_campaigns) for seat in seats] == [(True, False, False)] * 4


def test_a_sign_in_lasts_six_months_and_ignores_the_case_of_the_name(owner):
    visitor = Visitor()
    cookie = visitor.sign_in("mARA").cookies[settings.SESSION_COOKIE_NAME]
    assert visitor.account_id == owner.pk
    assert timedelta(seconds=cookie["max-age"]).days in range(180, 186)


def test_setting_a_password_signs_out_other_devices_and_ends_the_gms_links(gm, player):
    old_phone, link = Visitor(player.member), link_in(gm.command("seat-link", player.member.pk))
    player.set_password("Pip")
    assert (player.account_id, old_phone.account_id) == (player.member.account_id, None)
    assert Visitor().post(link).status_code == 410
    old_phone.sign_in("Pip")
    assert old_phone.account_id == player.member.account_id


def test_a_sign_in_name_cannot_be_taken_twice(player):
    assert "is taken" in player.set_password("mara").text
    assert Account.objects.get(pk=player.account_id).is_seat


def test_changing_a_password_takes_the_current_one(gm):
    assert gm.set_password("Mara", "a-new-password", current="a guess").status_code == 422
    assert gm.set_password("Mara", "a-new-password", current=PASSWORD).status_code == 302
    assert Account.objects.get().check_password("a-new-password")


def test_guesses_at_the_current_password_are_limited(gm, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 0)
    statuses = [gm.set_password("Mara", "a-new-password", current="a guess").status_code for _ in range(11)]
    assert statuses == [422] * 10 + [429]


def test_the_command_lines_link_replaces_a_forgotten_password_once(owner):
    visitor = Visitor()
    visitor.post(links.sign_in_link(owner))
    assert visitor.set_password("Mara", "a-new-password").status_code == 302
    assert visitor.set_password("Mara", "yet-another-one").status_code == 422


def test_the_command_lines_link_waives_the_current_password_only_for_an_hour(owner, monkeypatch):
    visitor, later = Visitor(), timezone.now() + timedelta(minutes=61)
    visitor.post(links.sign_in_link(owner))
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert visitor.set_password("Mara", "a-new-password").status_code == 422


def test_ten_wrong_passwords_lock_that_name_at_that_address_for_a_while(owner, other_gm):
    for name in ["Mara", "mara ", "MARA", "mAra", "marA"] * 2:
        Visitor().sign_in(name, "a guess")
    locked = Visitor().sign_in("Mara")
    assert (locked.status_code, "Too many tries" in locked.text) == (429, True)
    assert Visitor().sign_in("Odo").status_code == 302
    assert Visitor(REMOTE_ADDR="192.0.2.7").sign_in("Odo").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert Visitor().sign_in("Mara").status_code == 302


def test_a_try_during_the_lock_does_not_restart_it(owner):
    for _ in range(10):
        Visitor().sign_in("Mara", "a guess")
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=14))
    assert [Visitor().sign_in("Mára", password).status_code for password in ("a guess", PASSWORD)] == [429, 429]
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert Visitor().sign_in("Mara").status_code == 302


@pytest.mark.parametrize(
    ("name", "typed"), [("émile", "Émile"), ("Émile", "emile"), ("волк", "Волк"), ("O'Hara", "o’hara")]
)
def test_a_sign_in_name_ignores_case_accents_and_the_kind_of_apostrophe(player, friend, name, typed):
    player.set_password(name)
    (phone := Visitor()).sign_in(typed)
    assert phone.account_id == find_account(typed).pk == player.member.account_id
    assert "is taken" in friend.set_password(typed).text


def test_older_accounts_whose_names_now_match_are_told_apart_by_password():
    accounts = [Account.objects.create_user(name, password=f"{name}'s own") for name in ("émile", "Emile")]
    for account in accounts:
        for typed in ("émile", "Émile", "Emile"):
            (phone := Visitor()).sign_in(typed, f"{account.username}'s own")
            assert phone.account_id == account.pk
        assert phone.set_password(account.username, current=f"{account.username}'s own").status_code == 302
    for account in accounts:
        (phone := Visitor()).sign_in(account.username)
        assert phone.account_id == find_account(account.username).pk == account.pk
    with pytest.raises(Illegal, match="exactly: émile, Emile"):
        find_account("emile")


def test_a_lock_leaves_the_same_name_free_at_another_address(owner):
    for _ in range(10):
        Visitor().sign_in("Mara", "a guess")
    assert Visitor(REMOTE_ADDR="192.0.2.7").sign_in("Mara").status_code == 302


def test_signing_in_never_leads_off_the_server(owner):
    response = Visitor().post("/sign-in/", {"username": "Mara", "password": PASSWORD, "next": "https://example.org/"})
    assert response["Location"] == "/"


def test_an_account_is_found_by_either_of_its_names(owner, player, other_gm):
    assert (find_account("mara"), find_account(" pip ")) == (owner, player.member.account)
    namesake = joined(other_gm.member.campaign.invitations.get().get_absolute_url(), "Pip")
    with pytest.raises(Illegal, match=f"{namesake.member.account.username} +\\(in Elsewhere"):
        find_account("Pip")
    with pytest.raises(Illegal, match="The accounts are: Mara"):
        find_account("Nobody")
