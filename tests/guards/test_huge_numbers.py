"""Python's `int` refuses more than 4,300 digits."""

import re

import pytest

from tests.characters.party import fresh, section, take
from tests.forms import Controls, words
from tests.guards.expectations import INSIDE
from tests.guards.test_routes import ask, undone, url_of

HUGE = "9" * 5000
IN_QUERIES = ["page", "as", "back", "row", "who", "at", "like", "day", "v", "variant"]


@pytest.mark.sweep
def test_no_route_is_broken_by_a_huge_number(ours):
    gm, broken = ours.people["GM"], []
    for way in INSIDE:
        url, sent, replies = url_of(way, ours), dict(ours.sent.get(way.sends) or {}), []
        if "GM" in way.readers:
            replies += [ask(gm, "get", url, dict.fromkeys(IN_QUERIES, HUGE))]
            (controls := Controls()).feed(ask(gm, "get", url).getvalue().decode("latin-1"))
            sent |= controls.values
        if "GM" in way.writers:
            with undone(gm):
                replies += [ask(gm, "post", url, dict.fromkeys(sent, HUGE))]
        replies += [gm.get(re.sub(r"/\d+/(?!.*/\d+/)", f"/{HUGE}/", url))]
        broken += [way.route for reply in replies if reply.status_code >= 500]
    assert broken == []


@pytest.mark.parametrize("seen", [HUGE, f'{{"profile.purse": {HUGE}}}', "[" * 5000, "{"], ids=len)
def test_a_form_with_damaged_fingerprints_is_refused_and_keeps_what_was_typed(player, seen):
    form = section(player, brannoch := take(player, "brannoch"), "notes")
    assert "arrived damaged" in words(form.send({"profile.notes": "A rope", "seen": seen}))
    assert form.values["profile.notes"] == ["A rope"]
    assert "A rope" not in fresh(brannoch).profile.notes
