"""Every route of a campaign, as each kind of outsider."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from tests.campaigns.visitors import Visitor


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


@pytest.fixture
def urls(campaign):
    inside = {name: route for name, route in routes(get_resolver().url_patterns) if "<int:campaign>" in route}
    filled = {name: route.replace("<int:campaign>", str(campaign.pk)) for name, route in inside.items()}
    return {name: "/" + re.sub("<slug:.*?>", "x", re.sub("<int:.*?>", "1", route)) for name, route in filled.items()}


def statuses(visitor, urls, methods=("get", "post")):
    return {name: {getattr(visitor, method)(url).status_code for method in methods} for name, url in urls.items()}


def test_a_stranger_is_sent_to_sign_in(urls):
    assert statuses(Visitor(), urls) == {name: {302} for name in urls}


def test_another_campaigns_gm_and_a_removed_member_find_nothing(urls, gm, player, other_gm):
    gm.command("remove-member", player.member.pk)
    for outsider in (other_gm, player):
        assert statuses(outsider, urls) == {name: {404} for name in urls}


def test_a_spectator_can_only_talk(urls, spectator):
    assert [name for name, found in statuses(spectator, urls, ["post"]).items() if not found <= {403, 405}] == ["chat"]
