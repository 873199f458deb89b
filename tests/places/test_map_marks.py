"""Pointing and drawing, in a place and in a fight."""

import re

import pytest
from django.urls import reverse

from campaigns.models import Member
from play.maps import marks
from play.models import MapMark
from rules.engine import fog
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import archive_of, packed, parts_of, upload
from tests.places.delves import TWO_ROOMS, Delve
from tests.play.tables import Table, foe


@pytest.fixture
def delve(gm, player):
    return Delve(gm, {player: ("brannoch", (7, 3))})


def strokes(page):
    return re.findall(r'<path class="stroke ink-(\d)"(?: data-stroke="([\w-]+)")? d="([^"]*)"', page)


def paths(page):
    return [path for _, _, path in strokes(page)]


def draw(delve, visitor, points, **options):
    return delve.send(visitor, "mark-place", tool="pen", points=points, **options)


def test_everyone_sees_a_stroke_in_its_makers_colour_and_it_is_no_act(delve, gm, player, spectator):
    acts = delve.campaign.acts.count()
    draw(delve, player, "1,1 2.5,3.126")
    draw(delve, gm, "1,2 3,2")
    for visitor in (gm, player, spectator):
        (first, _, path), (second, _, _) = strokes(delve.page(visitor))
        assert (path, first != second) == ("M1,1 2.5,3.13", True)
    assert delve.campaign.acts.count() == acts


def test_a_player_erases_only_their_own_and_the_gm_anyones(delve, gm, player):
    for visitor in (player, player, gm):
        draw(delve, visitor, "1,1 2,2")
    keys = [key for _, key, _ in strokes(delve.page(gm))]
    assert [key for _, key, _ in strokes(delve.page(player))] == [*keys[:2], ""]
    delve.send(player, "mark-place", tool="eraser", strokes=" ".join(keys[1:]))
    assert [key for _, key, _ in strokes(delve.page(gm))] == keys[::2]
    delve.send(player, "mark-place", tool="clear")
    draw(delve, player, "1,1 2,2")
    assert len(strokes(delve.page(gm))) == 2
    delve.send(gm, "mark-place", tool="clear")
    assert not strokes(delve.page(player))


def ends(path):
    return sorted(round(float(x)) for x in re.findall(r"([\d.]+),", path))


def test_players_get_a_gms_stroke_only_where_they_have_seen(delve, gm, player):
    draw(delve, gm, "13,3.2 14,3.8")
    assert "stroke ink" not in delve.page(player)
    draw(delve, gm, "2,3.5 14,3.5")
    assert [ends(path) for path in paths(delve.page(player))] == [[2, 8]]
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1)
    assert [ends(path) for path in paths(delve.page(player))] == [[13, 14], [2, 14]]


def test_in_a_fight_fog_cuts_a_gms_stroke_and_pointing_shows_to_all(gm, player):
    map = fog.stroke(TWO_ROOMS, "fog-squares", (8, 0), (15, 7))
    table = Table(gm, {player: ("brannoch", (4, 2))}, foe("bandit", (5, 5)), map=map)
    table.send(gm, "mark-fight", tool="pen", points="2,3.5 14,3.5")
    for x in (1, 2):
        table.send(player, "mark-fight", tool="point", points=f"{x}.5,1.5")
    page = player.get(player.url("table", table.id)).text
    assert [ends(path) for path in paths(page)] == [[2, 8]]
    assert re.findall(r'class="ping" transform="translate\((.*?)\)', page) == ["2.5 1.5"]


@pytest.mark.parametrize(
    ("points", "cause"),
    [("1,1", "too few"), ("1,1 x", "two numbers"), ("1,1 nan,1", "too far"), ("1,1 " * 201, "at most 200 points")],
    ids=lambda value: value[:12],
)
def test_a_bad_stroke_is_refused_with_its_cause(delve, player, points, cause):
    assert cause in draw(delve, player, points, expect=400).text
    assert not MapMark.objects.exists()


def test_each_person_has_only_so_many_strokes(delve, gm, player, monkeypatch):
    monkeypatch.setattr(marks, "MOST_STROKES", 1)
    draw(delve, player, "1,1 2,2")
    assert "Erase some first" in draw(delve, player, "1,1 2,2", expect=400).text
    draw(delve, gm, "1,1 2,2")


def test_an_archive_keeps_drawings_and_refuses_a_damaged_one(delve, gm, player, other_gm):
    draw(delve, player, "1,1 2.25,2")
    parts = parts_of(archive := archive_of(gm))
    assert upload(other_gm, reverse("import-campaign"), archive).status_code == 200
    host = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    assert paths(delve.page(host)) == ["M1,1 2.25,2"]
    table = "tables/play.mapmark.jsonl"
    spoilt = packed(parts | {table: parts[table].replace(b"2.25", b'"x"')})
    assert "damaged" in upload(other_gm, reverse("import-campaign"), spoilt).text
