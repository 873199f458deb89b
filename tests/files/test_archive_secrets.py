"""An archive doesn't tell the GM what the players have declared."""

import json
import zlib
from base64 import b64decode
from random import Random

import pytest

from files.archive.redaction import questions
from play.fights.lookup import open_fight
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import answer_any, archive_of, parts_of
from tests.files.test_archives import bring

SEALING = [id for id in SYSTEMS if any(one.sealed and id.replace("-", "_") in one.__module__ for one in questions())]


def rows_of(archive, table):
    return [json.loads(line) for line in parts_of(archive)[f"tables/{table}.jsonl"].splitlines()]


def answered_in(state):
    return {key.partition(".")[0] for one in json.loads(state)["gathered"].values() for key in one["answers"]}


def declaring(system):
    """A fight in which one character and one foe have declared, and someone else hasn't."""
    member, _, fight = make_demo(SYSTEMS[system])
    gm, random = Visitor(member), Random(0)
    heroes = set(member.campaign.characters.values_list("piece", flat=True))
    for _ in range(200):
        prompts = open_fight(member.campaign, fight.pk).live.prompts
        sealed = [prompt for prompt in prompts if prompt.question and prompt.question.sealed]
        if len(sealed) > 2 and len(sides := {prompt.owner in heroes: prompt for prompt in sealed}) == 2:
            for prompt in sides.values():
                assert gm.command("answer", fight.pk, token=prompt.token).status_code == 204
            return gm, fight, sides[True].owner, sides[False].owner
        answer_any(gm, fight, random)
    pytest.fail("Nobody declared.")


def test_a_purpose_is_sealed_always_or_never():
    kinds = [one for one in questions() if hasattr(one, "purpose") and one.__module__.startswith("rules.")]
    assert not {one.purpose for one in kinds if one.sealed} & {one.purpose for one in kinds if not one.sealed}
    assert {"steel-age", "mastery"} <= set(SEALING)


@pytest.mark.parametrize("system", SEALING)
def test_no_revision_holds_a_players_declaration_and_the_fight_asks_again(other_gm, system):
    gm, fight, hero, foe = declaring(system)
    campaign = gm.member.campaign
    campaign.fights.update(habits=[hero, foe])
    before = campaign.fights.get().head.state
    assert answered_in(before) == {hero, foe}

    archive = archive_of(gm)
    states = [zlib.decompress(b64decode(row["compressed"])) for row in rows_of(archive, "encounters.revision")]
    assert [state for state in states if f"{hero}.declare".encode() in state] == []
    assert answered_in(states[-1]) == {foe}
    assert rows_of(archive, "encounters.fight")[0]["habits"] == [foe]
    assert campaign.fights.get().head.state == before

    gm = bring(other_gm, archive)
    fight = gm.member.campaign.fights.get()
    live = open_fight(gm.member.campaign, fight.pk).live
    assert hero in [prompt.owner for prompt in live.prompts]
    assert [sealed.question.owner for sealed in live.sealed] == [foe]
    for _ in live.prompts:
        answer_any(gm, fight, Random(0))
    assert open_fight(gm.member.campaign, fight.pk).live.sealed == []


def test_nor_does_a_waiting_procedure(db):
    gm, _, _, foe = declaring("mastery")
    state = gm.member.campaign.fights.get().head.state
    gm.member.campaign.procedures.create(by=gm.member, title="A stand-off", state=state)
    assert answered_in(b64decode(rows_of(archive_of(gm), "characters.procedure")[-1]["state"])) == {foe}
