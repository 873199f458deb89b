from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.members import membership
from campaigns.models import Account, Member, SeatClaim
from campaigns.web import throttle
from tests.campaigns.visitors import Visitor, joined


def claiming(invitation, member):
    phone = Visitor()
    assert phone.post(f"{invitation}seat/", {"seat": member.pk}).status_code == 302
    return phone, SeatClaim.objects.latest("pk")


def is_let_in(phone):
    phone.post("/waiting/")
    return phone.account_id is not None


def test_a_name_is_enough_to_join(invitation, campaign):
    phone = Visitor()
    landing = phone.post(invitation, {"name": "Zoë 李"}, follow=True)
    member = campaign.members.get(account=phone.account_id)
    assert landing.request["PATH_INFO"] == campaign.get_absolute_url()
    assert (member.name, member.role, member.account.is_seat) == ("Zoë 李", "player", True)
    assert phone.get(invitation)["Location"] == campaign.get_absolute_url()


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 41, "a\0b", "PIP", "Pip\u200b", "mara"])
def test_a_name_must_be_visible_short_and_free(invitation, player, name):
    assert Visitor().post(invitation, {"name": name}).status_code == 422
    assert Account.objects.count() == 2


def test_nobody_joins_under_a_name_that_passes_for_the_gm_or_another_member(invitation, player):
    joined(invitation, "Ian")
    gms = [
        "GM",
        "g.m.",
        "G M",
        "ＧＭ",
        "ԌМ",
        "GΜ",
        "ɢᴍ",
        "🅶🅼",
        "G\u200dM",
        "\u202eMG",
        "the GM",
        "GM: Pip",
        "Game Master",
    ]
    for name in [*gms, "Рір", "Píp", "Pip.", "Pip\u3164", "МАRА", "lan", "1an", "\u3164"]:
        assert Visitor().post(invitation, {"name": name}).status_code == 422, name


def test_names_that_only_resemble_each_other_are_free(invitation):
    for name in ["Sigmund", "Ali", "All", "Pip", "Pip B", "Pip 2", "Вера", "Vera", "はな", "ばな", "🐺", "🦊"]:
        joined(invitation, name)


def test_a_taken_name_says_how_its_holder_gets_back_in(invitation, player):
    assert "take your seat below" in Visitor().post(invitation, {"name": "Pip"}).text
    assert "sign in with your password" in Visitor().post(invitation, {"name": "Mara"}).text


@pytest.mark.parametrize("role", ["gm", "player", "spectator"])
def test_the_invitation_decides_the_role(gm, campaign, role):
    gm.command("invite", role=role)
    Visitor().post(campaign.invitations.last().get_absolute_url(), {"name": "New", "role": "gm"})
    assert campaign.members.get(name="New").role == role


def test_a_seat_belongs_to_one_campaign(player, other_gm):
    elsewhere, seat = other_gm.member.campaign.invitations.get().get_absolute_url(), player.member
    assert joined(elsewhere, "Pip", player).member.account != seat.account
    assert Visitor(player.member).get(seat.campaign.get_absolute_url()).status_code == 404


def test_with_a_password_one_account_joins_several_campaigns(player, other_gm):
    player.set_password("Pip")
    joined(other_gm.member.campaign.invitations.get().get_absolute_url(), "Pippa", player)
    assert Member.objects.filter(account=player.account_id).count() == 2


def test_revoking_ends_the_invitation_and_its_claims_but_keeps_members(gm, player, campaign, invitation):
    phone, claim = claiming(invitation, player.member)
    gm.command("answer-claim", claim.pk, approve="")
    gm.command("revoke", campaign.invitations.get().pk)
    assert Visitor().post(invitation, {"name": "Late"}).status_code == 410
    assert Visitor().post(f"{invitation}seat/", {"seat": player.member.pk}).status_code == 410
    assert not is_let_in(phone)
    assert player.visit("campaign").status_code == 200


def test_a_removed_account_needs_a_newer_invitation(gm, player, campaign, invitation):
    seat = player.member
    player.set_password("Pip")
    gm.command("remove-member", seat.pk)
    assert "You were removed" in player.post(invitation, {"name": "Pip"}).text
    gm.command("invite", role="player")
    assert joined(campaign.invitations.last().get_absolute_url(), "Pip", player).member == seat


def test_a_full_campaign_says_so(invitation, player, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    assert "limit of 2 members" in Visitor().post(invitation, {"name": "Third"}).text


def test_tries_at_one_invitation_are_limited_each_minute(invitation, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 0)
    for _ in range(throttle.JOININGS.a_minute):
        Visitor().post(invitation, {"name": "Mara"})
    assert "Wait a moment" in Visitor().post(invitation, {"name": "Pip"}).text
    monkeypatch.setattr(throttle, "_minute", lambda: 1)
    assert Visitor().post(invitation, {"name": "Pip"}).status_code == 302


def test_a_claim_opens_the_seat_only_once_approved_and_only_for_that_device(gm, player, invitation):
    (phone, claim), (rival, _) = claiming(invitation, player.member), claiming(invitation, player.member)
    assert claim.code in phone.get("/waiting/").text
    assert gm.url("answer-claim", claim.pk) in gm.visit("campaign").text
    assert gm.url("answer-claim", claim.pk) not in player.visit("campaign").text
    assert not is_let_in(phone)
    gm.command("answer-claim", claim.pk, approve="")
    assert not is_let_in(rival)
    assert is_let_in(phone)
    assert phone.account_id == player.account_id


def test_only_a_gm_of_that_campaign_approves(player, other_gm, invitation):
    phone, claim = claiming(invitation, player.member)
    assert player.command("answer-claim", claim.pk, approve="").status_code == 403
    assert other_gm.command("answer-claim", claim.pk, approve="").status_code == 409
    assert not is_let_in(phone)


def test_a_refused_claim_leads_back_to_the_invitation(gm, player, invitation):
    phone, claim = claiming(invitation, player.member)
    gm.command("answer-claim", claim.pk, refuse="")
    assert f'href="{invitation}"' in phone.post("/waiting/", follow=True).text
    assert phone.account_id is None


@pytest.mark.parametrize("ending", ["time", "password", "removal"])
def test_an_approved_claim_can_still_lapse(gm, player, invitation, ending):
    phone, claim = claiming(invitation, player.member)
    gm.command("answer-claim", claim.pk, approve="")
    {
        "time": lambda: SeatClaim.objects.update(expires=timezone.now() - timedelta(seconds=1)),
        "password": lambda: player.set_password("Pip"),
        "removal": lambda: gm.command("remove-member", player.member.pk),
    }[ending]()
    assert not is_let_in(phone)


def test_only_passwordless_seats_of_that_campaign_can_be_claimed(gm, other_gm, invitation):
    outsider = joined(other_gm.member.campaign.invitations.get().get_absolute_url(), "Pip")
    for seat in (gm.member.pk, outsider.member.pk, "", "junk"):
        assert Visitor().post(f"{invitation}seat/", {"seat": seat}).status_code == 400
    assert not SeatClaim.objects.exists()


def test_claims_cannot_bury_the_gms_screen(player, invitation):
    for _ in range(membership.MAX_CLAIMS):
        phone, _ = claiming(invitation, player.member)
    assert Visitor().post(f"{invitation}seat/", {"seat": player.member.pk}).status_code == 400
    assert phone.post(f"{invitation}seat/", {"seat": player.member.pk}).status_code == 302, "it replaces its own"
