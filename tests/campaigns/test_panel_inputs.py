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


def unnamed_reads(act, inputs):
    """Of a table that is named by its columns, every column that is read must be named, but for those of its keys."""
    read, by_columns = set(), {name.partition(".")[0] for name in inputs if "." in name} - inputs

    def watch(execute, sql, *rest):
        read.update(set(re.findall(r'(?:FROM|JOIN) "(\w+)"', sql)) - by_columns)
        for table, column in re.findall(r'"(\w+)"\."(\w+)"', sql):
            if table in by_columns and column not in ("id", "campaign_id"):
                read.add(f"{table}.{column.removesuffix('_id')}")
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        act()
    return read - inputs


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_panel_reads_only_its_inputs(db, system):
    campaign = Campaign.objects.get(pk=lived_in(SYSTEMS[system], moves=1).campaign.pk)
    records.store(campaign, Deposit(id="mine", name="Mine"))
    gm, hero = campaign.members.first(), campaign.characters.first()
    page = campaign.pages.create(author=gm, title="A", body="[[B]]", audience="named")
    hero.document["profile"]["notes"] = "[[A]]"
    hero.save()
    screens = [
        "home",
        "chat",
        "party",
        "people",
        "rolls",
        "holdings",
        "holding",
        "settlements",
        "authority",
        "treasury",
        "chronicle",
    ]
    screens += [f"sheet:{hero.pk}", f"journal:{page.pk}", f"builder:{campaign.encounters.first().pk}"]
    unnamed = {}
    for name in screens:
        screen = Screen(campaign, name, set())
        for kind in (kind for kind in screen.kinds if kind.inputs != ANYTHING):
            if more := unnamed_reads(lambda: screen._render(kind, gm), kind.inputs | VIEWER):  # noqa: B023
                unnamed[kind.__name__] = more
    assert unnamed == {}
