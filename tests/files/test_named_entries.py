"""An encounter's file brings the conditions and foes that its abilities name."""

import json

from msgspec.structs import replace

from encounters import drafts
from play.fights.foes import foe_entrant
from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import plain
from tests.characters.test_house_rules import add
from tests.encounters.building import Building
from tests.files.lived_in import upload

SOAKED = OwnCondition(id="soaked", name="Soaked", icon="frost", lasts=Duration("rounds", 2))


def foe_that(gm, name, effect):
    bandit, ability = gm.member.campaign.system.starters["bandit"], Ability("Trick", "hit", (effect,))
    return replace(bandit, id=name.lower(), name=name, sheet=bandit.sheet | {"abilities": [plain(ability)]})


def witchs_file(gm):
    drowned = foe_that(gm, "Drowned", Effect("condition", SOAKED.id))
    add(gm, SOAKED, replace(SOAKED, id="cursed", name="Cursed"), drowned)
    encounter = Building(gm).encounter
    witch = replace(foe_entrant(foe_that(gm, "Witch", Effect("summon", drowned.id, 2))), at=(9, 9))
    drafts.save(encounter, replace(encounter.plan, entrants=(witch,)))
    return gm.visit("export-encounter", encounter.pk).content


def bring(gm, file):
    upload(gm, gm.url("import-encounter"), file, "witch.json")
    return {one.name: one.entry for one in gm.member.campaign.catalogue.filter(is_starter=False)}


def test_what_a_foe_names_comes_along_and_replaces_nothing(gm, other_gm):
    brought = bring(other_gm, file := witchs_file(gm))
    assert set(brought) == {"Drowned", "Soaked"}
    assert brought["Soaked"] == replace(SOAKED, secret=True)
    assert brought["Drowned"].sheet == gm.member.campaign.catalogue.get(slug="drowned").entry.sheet
    add(other_gm, replace(SOAKED, name="Drenched"))
    assert set(bring(other_gm, file)) == {"Drowned", "Drenched"}


def test_a_summoned_foe_with_a_broken_sheet_refuses_the_file(gm, other_gm):
    held = json.loads(witchs_file(gm))
    held["creatures"]["drowned"]["sheet"]["speed"] = "fast"
    assert bring(other_gm, json.dumps(held).encode()) == {}
    assert not other_gm.member.campaign.encounters.exists()


def test_deleting_a_condition_says_whose_ability_names_it(gm):
    witchs_file(gm)
    assert "will stop working, as for Drowned." in gm.visit("edit-entry", "condition", "soaked").text
    assert "will stop working" not in gm.visit("edit-entry", "condition", "cursed").text
