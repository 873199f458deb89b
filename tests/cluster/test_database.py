"""Where PostgreSQL would differ from SQLite."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from campaigns.models import Campaign
from files.snapshot import snapshot


def test_json_keeps_its_order(campaign):
    campaign.options = options = {"swordplay": 1, "axe": {"zeal": 2, "arm": 3}, "bow": 1e20}
    campaign.save()
    assert repr(Campaign.objects.get(options__has_key="axe").options) == repr(options)


def test_a_nul_in_json_spoils_no_search(campaign):
    campaign.options = {"text": "a\0\0b \\u0000 \\\0"}
    campaign.save()
    assert Campaign.objects.get(options__text__icontains="B").options == {"text": "a\ufffd\ufffdb \\u0000 \\\ufffd"}


def test_a_snapshot_sees_one_moment(transactional_db, campaign):
    def rename():
        Campaign.objects.update(name="Renamed")
        connection.close()

    with snapshot(), ThreadPoolExecutor() as other:
        assert Campaign.objects.get().name == campaign.name
        other.submit(rename).result(10)
        assert [one.name for one in Campaign.objects.iterator()] == [campaign.name]
    assert Campaign.objects.get().name == "Renamed"
