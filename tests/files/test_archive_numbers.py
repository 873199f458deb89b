"""A number out of range is refused by name, and no clock stalls a command."""

import json
import zlib
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from django.db import models

from campaigns.acts.clock import pass_time
from campaigns.acts.commands import commanding
from campaigns.models import Campaign
from files.archive.contents import ARCHIVED_MODELS
from files.archive.importing import import_campaign
from holdings import calendar
from rules.common.clock import DAY, MAX_CLOCK
from rules.engine.errors import Illegal, Malformed
from rules.registry import SYSTEMS
from tests.files.lived_in import archive_of, lived_in, packed, parts_of


@pytest.fixture
def home(db):
    home = lived_in(SYSTEMS["steel-age"], moves=2)
    pass_days(home.campaign, 10)
    home.campaign.procedures.create(by=home.gm.member, title="Time passes", is_open=False)
    return home


def pass_days(campaign, days):
    with commanding(campaign.pk) as locked:
        pass_time(locked, days * DAY)


def refusal(home, parts, table, **changes):
    path = next(one.path for one in ARCHIVED_MODELS if one.label == table)
    *rows, last = map(json.loads, parts[path].splitlines())
    last |= {name: change(last[name]) if callable(change) else change for name, change in changes.items()}
    tampered = packed(parts | {path: "\n".join(map(json.dumps, [*rows, last]))})
    with pytest.raises(Malformed) as refused:
        import_campaign(BytesIO(tampered), home.gm.member.account)
    return str(refused.value)


def test_a_clock_out_of_range_is_refused_by_name(home):
    parts = parts_of(archive_of(home.gm))
    for clock, why in [
        (2147483648, "a campaign's clock is 2147483648, and must be from 0 to 2,147,483,647"),
        (1.5, "clock isn't a whole number"),
    ]:
        assert why in refusal(home, parts, "campaigns.Campaign", clock=clock)


def test_so_is_the_number_in_any_other_column(home):
    parts = parts_of(archive_of(home.gm))
    columns = [(table, column) for table in ARCHIVED_MODELS if parts[table.path] for column in table.columns]
    whole = [(table, column) for table, column in columns if isinstance(column, models.IntegerField)]
    assert len(whole) >= 10
    for table, column in whole:
        for number in (-1, 2**63 if column.name in ("mark", "log_start") else 2**31):
            assert f"{column.verbose_name} is {number}," in refusal(home, parts, table.label, **{column.name: number})
    assert "evening is 9999" in refusal(home, parts, "campaigns.LogEntry", evening="9999-12-31T23:59:59Z")


def test_so_is_a_number_inside_a_document_or_a_fight(home):
    def far_round(compressed):
        state = json.loads(zlib.decompress(b64decode(compressed)))
        state["board"]["round"] = 2**31
        return b64encode(zlib.compress(json.dumps(state).encode())).decode()

    parts = parts_of(archive_of(home.gm))
    assert "“round” in its state is 2147483648" in refusal(home, parts, "play.Revision", compressed=far_round)
    ages = b64encode(json.dumps({"agenda": [{"type": "days_at_home", "days": 10**6}]}).encode()).decode()
    assert "“days” in its state is 1000000" in refusal(home, parts, "play.Procedure", state=ages)
    assert "“worked” in a change's values" in refusal(home, parts, "campaigns.Change", values={"worked": [0, -1e300]})
    assert "one of its changes" in refusal(home, parts, "campaigns.Change", kind="clock", values={"clock": [-1, 0]})


def test_a_clock_that_is_far_ahead_already_costs_nothing(home, monkeypatch):
    asked, days = [], calendar.Days
    monkeypatch.setattr(calendar, "Days", lambda *given: asked.append(given[-1]) or days(*given[:-1], 1))
    Campaign.objects.update(clock=2**31)
    assert home.gm.command("chat", text="Hello").status_code < 300
    assert asked == []


def test_play_never_takes_the_clock_past_what_an_archive_may_hold(home):
    Campaign.objects.update(clock=MAX_CLOCK - DAY)
    pass_days(home.campaign, 1)
    with pytest.raises(Illegal, match="calendar ends on day 1,491,309"):
        pass_days(home.campaign, 1)
    assert import_campaign(BytesIO(archive_of(home.gm)), home.gm.member.account).campaign.clock == MAX_CLOCK
