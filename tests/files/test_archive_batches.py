"""An archive is stored a batch at a time, and its campaign appears whole or not at all."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.apps import apps

from campaigns.models import Campaign, Invitation
from files.archive import unfinished, zip_reader
from files.archive.importing import import_campaign
from rules.engine.errors import Refused
from rules.registry import SYSTEMS
from tests.acts import take_back
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import archive_of, lived_in, packed, parts_of
from tests.files.test_archives import by_place


@pytest.fixture
def archive(db, monkeypatch):
    monkeypatch.setattr(zip_reader, "BATCH_ROWS", 3)
    home = lived_in(SYSTEMS["steel-age"], moves=6)
    for _ in range(2):
        home.gm.command("transfer", source="world", destination="party", reason="Tolls", coins=5)
        take_back(home.gm)
    return archive_of(home.gm)


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models(True)}


def test_links_hold_across_batches_and_nobody_can_open_it_until_the_end(archive, other_gm):
    account, invitations, reports = other_gm.member.account, Invitation.objects.count(), []

    def look(doing, done, total):
        reports.append((doing, done, total))
        assert (account.memberships.count(), Invitation.objects.count()) == (1, invitations)

    gm = import_campaign(BytesIO(archive), account, look)
    assert by_place(archive_of(Visitor(gm))) == by_place(archive)
    read = [done / total for doing, done, total in reports if doing == "Reading it"]
    assert (len(read) > 20, read == sorted(read), read[-1]) == (True, True, 1)
    unfinished.sweep(timedelta())
    assert account.memberships.count() == 2


def test_damage_in_the_last_rows_takes_back_all_before_them(archive, other_gm):
    parts, before = parts_of(archive), row_counts()
    with pytest.raises(Refused, match="Steel Age didn't write"):
        import_campaign(BytesIO(packed(parts | {"tables/holdings.defence.jsonl": b"{}"})), other_gm.member.account)
    assert row_counts() == before


def test_a_sweep_spares_a_running_import_and_one_that_it_took_for_dead_stops(archive, other_gm):
    campaigns = Campaign.objects.count()
    import_campaign(BytesIO(archive), other_gm.member.account, lambda *_: unfinished.sweep())
    with pytest.raises(Refused, match="stalled"):
        import_campaign(BytesIO(archive), other_gm.member.account, lambda *_: unfinished.sweep(timedelta()))
    assert Campaign.objects.count() == campaigns + 1
