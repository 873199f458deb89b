import json
import re
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.conf import settings
from django.urls import reverse

from campaigns.models import Account, Campaign, Member
from files.archive import zip_reader
from files.archive.contents import ARCHIVED_MODELS, LEFT_BEHIND
from files.archive.importing import import_campaign
from rules.engine.errors import Refused
from rules.registry import SYSTEMS
from steelage import backups
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import answer_any, archive_of, lived_in, packed, parts_of, png, upload
from tests.forms import words
from tests.server import ROOT

FROZEN = sorted((Path(__file__).parent / "frozen").glob("campaign-*.zip"))


@pytest.fixture
def host(other_gm):
    return other_gm


@pytest.fixture
def home(db):
    return lived_in(SYSTEMS["steel-age"], moves=3)


def bring(host, archive):
    response = upload(host, reverse("import-campaign"), archive)
    assert response.status_code == 200, response.text
    return Visitor(Member.objects.filter(account=host.member.account).last())


def by_place(archive):
    """Its rows with each id replaced by its place in its table, which is all that may differ between servers."""
    parts = parts_of(archive)
    tables = {table.model: [json.loads(line) for line in parts[table.path].splitlines()] for table in ARCHIVED_MODELS}
    places = {model.__name__: {row["id"]: n for n, row in enumerate(rows, 1)} for model, rows in tables.items()}
    for table in ARCHIVED_MODELS:
        for row in tables[table.model]:
            links = {column.attname: column.related_model.__name__ for column in table.columns if column.is_relation}
            for name, model in (links | {"id": table.model.__name__, "mark": "Revision"}).items():
                row[name] = row.get(name) and places[model][row[name]]
            row["ahead"] = [places["Revision"][id] for id in row.get("ahead", ())]
            row["log_start"] = sum(id <= row.get("log_start", 0) for id in places["LogEntry"])
            row["body"] = re.sub(r"/campaigns/\d+/", "/", row.get("body", ""))
            topic, _, id = row.get("topic", "").partition(":")
            row["topic"] = topic, id if topic == "scene" else id and places[topic.title()][int(id)]
    return tables


def test_every_table_is_either_archived_or_left_behind_on_purpose():
    ours = [model for model in apps.get_models(True) if (ROOT / model._meta.app_label).is_dir()]
    assert {model._meta.label for model in ours} == {table.label for table in ARCHIVED_MODELS} | LEFT_BEHIND


@pytest.mark.parametrize("system", SYSTEMS)
def test_export_then_import_is_the_identity_and_the_fight_plays_on(host, system):
    original = archive_of(lived_in(SYSTEMS[system], seed=1).gm)
    gm = bring(host, original)
    assert by_place(archive_of(gm)) == by_place(original)

    fight = gm.member.campaign.fights.get()
    assert gm.command("redo", fight.pk, stamp=fight.stamp).status_code == 204
    answer_any(gm, fight, Random(1))
    page = gm.member.campaign.pages.get()
    assert gm.get(re.search(r"\((/.*)\)", page.body)[1]).headers["Content-Type"] == "image/webp"


def test_an_archive_holds_no_way_to_sign_in_and_no_whisper_between_players(home):
    Account.objects.update(password="md5$salt$hash")
    gm = Visitor(Member.objects.get(pk=home.gm.member.pk))
    gm.command("big-screen-link")
    text = b"".join(parts_of(archive_of(gm)).values()).decode(errors="replace")
    campaign = Campaign.objects.get()
    secrets = [
        "md5$",
        campaign.invitations.get().token,
        "screen_token",
        "Between ourselves",
        gm.member.account.username,
    ]
    assert [secret for secret in secrets if secret in text] == []
    assert "For the GM's ears" in text


def test_players_claim_their_seats(host, home):
    gm = bring(host, archive_of(home.gm))
    seat = gm.member.campaign.members.get(name="Brannoch")
    assert seat.account.is_seat
    assert seat.account != home.player.member.account
    assert "Brannoch" in words(Visitor().get(gm.member.campaign.invitations.get().get_absolute_url()))
    assert seat.characters.get().name == "Brannoch"


def test_an_archive_packed_again_inside_a_folder_keeps_its_tables_and_links(host, home):
    home.gm.command("new-table", name="Weather", paste="Rain\nSun")
    targets = [rows.first() for rows in (home.campaign.pages, home.campaign.roll_tables, home.campaign.characters)]
    links = " ".join(f"[x]({target.get_absolute_url()})" for target in targets)
    home.campaign.pages.create(author=home.gm.member, title="Index", body=links)
    gm = bring(host, packed({f"demo/{name}": part for name, part in parts_of(archive_of(home.gm)).items()}))
    moved = re.findall(r"\((.*?)\)", gm.member.campaign.pages.get(title="Index").body)
    assert [gm.get(link).status_code for link in moved] == [200] * 3


def test_an_imported_page_is_found_as_it_was_at_home(host, home):
    home.campaign.pages.create(author=home.gm.member, title="Émile", body="A reeve %% guilty %%", audience="shared")
    gm = bring(host, archive_of(home.gm))
    player = Visitor(gm.member.campaign.members.get(name="Brannoch"))
    searches = [(gm, "guilty"), (player, "emile"), (player, "guilty")]
    assert ["A reeve" in one.get(one.url("journal"), {"q": q}).text for one, q in searches] == [True, True, False]


def test_a_backup_never_replaces_the_database(db):
    with pytest.raises(Refused, match="part of what is being backed up"):
        backups.back_up(Path(settings.DATABASES["default"]["NAME"]))


def test_only_a_gm_exports_and_only_a_founder_imports(home):
    assert home.player.visit("export-campaign").status_code == 403
    assert upload(home.player, reverse("import-campaign"), archive_of(home.gm)).status_code == 403


def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(host, home, monkeypatch):
    archive = archive_of(home.gm)
    parts, files = parts_of(archive), sorted(settings.MEDIA_ROOT.rglob("*"))
    manifest = json.loads(parts["manifest.json"])
    picture = next(name for name in parts if name.startswith("pictures/"))
    monkeypatch.setattr(zip_reader, "MAX_TABLES", 2**20)
    for brought, cause in [
        (b"", "empty"),
        (png(), "a PNG picture, not a campaign"),
        (archive[: len(archive) // 2], "cut off"),
        (packed({"notes.txt": "hello"}), "no manifest"),
        (packed(parts | {"manifest.json": json.dumps(manifest | {"version": 2})}), "newer Steel Age"),
        (packed(parts | {"manifest.json": json.dumps(manifest | {"steelage": "backup"})}), "exported backup"),
        (packed(parts | {"manifest.json": json.dumps(manifest | {"system": "chess"})}), "chess"),
        (packed(parts | {"tables/x": bytes(2**21)}), "more than 1 MB"),
        (packed(parts | {picture: b"<svg/>"}), "isn't a PNG"),
        (packed(parts | {"tables/campaigns.page.jsonl": b"[" * 100 + b"]" * 100}), "nested"),
        (packed(parts | {"tables/characters.character.jsonl": b""}), "a character that it doesn't hold"),
    ]:
        response = upload(host, reverse("import-campaign"), brought)
        assert (response.status_code, cause in response.text) == (400, True), response.text
    assert (Campaign.objects.count(), sorted(settings.MEDIA_ROOT.rglob("*"))) == (2, files)


def test_a_tampered_archive_is_only_ever_taken_or_refused(host, home):
    archive, random = archive_of(home.gm), Random(9)
    parts = parts_of(archive) | {"tables/characters.catalogueentry.jsonl": b""}
    tables, refusals = [name for name, lines in parts.items() if name.startswith("tables/") and lines], 0
    for _ in range(60):
        name = random.choice(tables)
        rows = [json.loads(line) for line in parts[name].splitlines()]
        row = random.choice(rows)
        row[random.choice(list(row))] = random.choice(
            [None, -1, 2**70, "", "../x", [], {}, [[1]], 1.5, True, "x" * 300]
        )
        flipped = bytearray(archive)
        flipped[random.randrange(len(flipped))] ^= 255
        tampered = packed(parts | {name: "\n".join(map(json.dumps, rows))})
        try:
            gm = import_campaign(BytesIO(tampered if random.random() < 0.85 else flipped), host.member.account)
        except Refused:
            refusals += 1
        else:
            assert Visitor(gm).visit("log").status_code == 200
    assert 30 < refusals < 60


def test_each_system_has_a_frozen_archive():
    files = (Path(__file__).parent / "frozen").glob("*.zip")
    assert {json.loads(parts_of(file.read_bytes())["manifest.json"])["system"] for file in files} == SYSTEMS.keys()


@pytest.mark.parametrize("file", FROZEN, ids=lambda file: file.stem)
def test_a_frozen_archive_opens_and_plays_on(host, file):
    gm = bring(host, file.read_bytes())
    for _ in range(5):
        answer_any(gm, gm.member.campaign.fights.get(), Random(2))
