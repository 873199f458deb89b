import json
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from campaigns import pictures
from campaigns.creation import create_campaign
from characters import editing
from characters.models import Character
from characters.roster import new_character
from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.characters.party import take
from tests.files.lived_in import png, upload
from tests.rules.samples import SAMPLES

FROZEN = sorted((Path(__file__).parent / "frozen").glob("character-*.json"))


def bring(visitor, content):
    return upload(visitor, visitor.url("import-character"), content)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_export_then_import_is_the_identity(owner, system):
    here, there = (Visitor(create_campaign(name, system.id, owner)) for name in ("Here", "There"))
    random = Random(3)
    for entry in [entry for entry in system.starter_entries() if isinstance(entry, ReadyMade)][:4]:
        character = new_character(here.member, None, entry.name, entry.emblem, entry.sheet)
        changes = {
            f"sheet.{path}": value for _ in range(3) for path, value in SAMPLES[system.id].any_edit(random).items()
        }
        editing.write(character, changes | {"profile.notes": "=1+1\n<b>雪</b>", "profile.purse": 7})
        file = here.visit("export-character", character.pk).content
        assert bring(there, file).status_code == 200
        assert Character.objects.last().document == character.document
        assert there.visit("export-character", Character.objects.last().pk).content == file


def test_a_portrait_comes_along_and_a_namesake_is_told_apart(player, campaign):
    character = take(player, "brannoch")
    portrait = pictures.store(campaign, pictures.reencoded(BytesIO(png()), 320))
    editing.write(character, {"profile.portrait": portrait.key})
    bring(player, player.visit("export-character", character.pk).text.encode("utf-16"))
    twin = Character.objects.last()
    assert (twin.name, twin.player) == ("Brannoch 2", player.member)
    assert player.get(twin.portrait_url).headers["Content-Type"] == "image/webp"


def test_another_player_cannot_export_it(player, friend):
    assert friend.visit("export-character", take(player, "brannoch").pk).status_code == 403


def test_a_bad_file_is_refused_with_its_cause(gm, player):
    file = player.visit("export-character", take(player, "brannoch").pk).content
    held = json.loads(file)
    greedy = json.dumps(held | {"sheet": held["sheet"] | {"skill_points": 0}}).encode()
    for content, cause in [
        (file[:-40], "cut off"),
        (png(), "a PNG picture, not a character"),
        (b"Name,Mind\nBob,7", "can't be read as JSON"),
        (b"[" * 100_000, "nested"),
        (json.dumps(held | {"version": 9}).encode(), "newer Steel Age"),
        (json.dumps(held | {"system": "mastery"}).encode(), "“mastery”"),
        (json.dumps(held | {"steelage": "catalogue"}).encode(), "exported catalogue"),
        (json.dumps(held | {"sheet": {"speed": 500}}).encode(), "at most 100"),
        (json.dumps(held | {"profile": {"name": "A\0"}}).encode(), "null character"),
        (greedy, "The GM can import it"),
    ]:
        response = bring(player, content)
        assert (response.status_code, cause in response.text) == (400, True), response.text
    assert Character.objects.count() == 1
    assert bring(gm, greedy).status_code == 200


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_frozen_character_opens(owner, system):
    gm = Visitor(create_campaign("Here", system, owner))
    files = [file.read_bytes() for file in FROZEN if json.loads(file.read_bytes())["system"] == system]
    assert files
    for file in files:
        assert gm.get(bring(gm, file).headers["HX-Redirect"]).status_code == 200
