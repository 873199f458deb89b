import pytest
from django.urls import reverse

from campaigns.models import Page
from campaigns.web.uploads import UploadField
from tests.campaigns.visitors import Visitor
from tests.forms import OpenForm, words

IN_BACKGROUND = {"HX-Request": "true", "HX-Request-Type": "full"}


def test_a_line_end_counts_as_one_character(gm):
    form = OpenForm(gm, gm.url("new-page"))
    assert "it has 50001" in words(form.send(title="Long", body="123456789\r\n" * 5000 + "!"))
    form.save(title="Long", body="!" + "123456789\r\n" * 4999 + "123456789")
    assert len(Page.objects.get().body) == 50_000


def test_a_form_sent_in_the_background_is_told_where_to_go(invitation, campaign):
    reply = Visitor().post(invitation, {"name": "Pip"}, headers=IN_BACKGROUND)
    assert (reply.status_code, reply["HX-Redirect"]) == (200, campaign.get_absolute_url())


def test_an_ended_session_is_not_taken_for_a_save(gm):
    reply = Visitor().post(gm.url("new-page"), {"title": "Late"}, headers=IN_BACKGROUND)
    assert (reply.status_code, reply["Location"].partition("?")[0]) == (302, reverse("sign-in"))


@pytest.mark.parametrize(("suffixes", "accept"), [(".zip", ".zip"), (".png,.dd2vtt", None), (".csv,.ods", None)])
def test_a_phone_is_given_no_suffix_that_it_would_grey_out(suffixes, accept):
    assert UploadField(1, "a file", suffixes).widget.attrs.get("accept") == accept
