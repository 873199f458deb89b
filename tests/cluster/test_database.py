"""Where PostgreSQL would differ from SQLite."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import DataError, connection, transaction

from campaigns.models import Campaign
from campaigns.web.errors import UNSTORABLE, known_failure_behind
from files.snapshot import snapshot
from tests.conftest import drop_other_connections


def test_a_nul_in_json_is_refused_in_plain_words(campaign):
    campaign.options = {"text": "a\0b"}
    with pytest.raises(DataError) as raised, transaction.atomic():
        campaign.save()
    assert known_failure_behind(raised.value) is UNSTORABLE


def test_connections_that_postgres_has_dropped_are_replaced_unnoticed(transactional_db, campaign):
    idle = [connection.pool.getconn() for _ in range(5)]
    for one in idle:
        connection.pool.putconn(one)
    drop_other_connections()
    connection.close()
    assert Campaign.objects.get() == campaign


def test_taking_a_connection_from_the_pool_sends_postgres_nothing(transactional_db):
    def last_heard():
        with psycopg.connect(**connection.get_connection_params()) as other:
            query = "SELECT pid, state_change FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
            return dict(other.execute(query).fetchall())

    connection.close()
    connection.pool.wait()
    before = last_heard()
    connection.ensure_connection()
    pid = connection.connection.info.backend_pid
    assert last_heard()[pid] == before[pid]


def test_a_snapshot_sees_one_moment(transactional_db, campaign):
    def rename():
        Campaign.objects.update(name="Renamed")
        connection.close()

    with snapshot(), ThreadPoolExecutor() as other:
        assert Campaign.objects.get().name == campaign.name
        other.submit(rename).result(10)
        assert [one.name for one in Campaign.objects.iterator()] == [campaign.name]
    assert Campaign.objects.get().name == "Renamed"
