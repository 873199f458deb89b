"""A panel is rendered again only when one of its inputs is written, so it must read no other table."""

import re

import pytest
from django.db import connection

from campaigns.live.screens import VIEWER, Screen
from campaigns.memory import ANYTHING
from campaigns.models import Campaign
from holdings import records
from rules.common.holdings.records import Deposit
from rules.registry import SYSTEMS
from tests.files.lived_in import lived_in


def tables_read_by(act):
    read = set()

    def watch(execute, sql, *rest):
        read.update(re.findall(r'(?:FROM|JOIN) "(\w+)"', sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        act()
    return read


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_panel_reads_only_its_inputs(db, system):
    campaign = Campaign.objects.get(pk=lived_in(SYSTEMS[system], moves=1).campaign.pk)
    records.store(campaign, Deposit(id="mine", name="Mine"))
    gm, hero = campaign.members.first(), campaign.characters.first()
    page = campaign.pages.create(author=gm, title="A", body="[[B]]", audience="named")
    hero.document["profile"]["notes"] = "[[A]]"
    hero.save()
    screens = ["home", "people", "rolls", "holdings", "holding", "settlements", "authority", "treasury", "chronicle"]
    screens += [f"sheet:{hero.pk}", f"journal:{page.pk}", f"builder:{campaign.encounters.first().pk}"]
    unnamed = {}
    for name in screens:
        screen = Screen(campaign, name, set())
        for kind in (kind for kind in screen.kinds if kind.inputs != ANYTHING):
            if more := tables_read_by(lambda: screen._render(kind, gm)) - kind.inputs - VIEWER:  # noqa: B023
                unnamed[kind.__name__] = more
    assert unnamed == {}
