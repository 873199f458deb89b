import pytest
from msgspec.structs import replace

from campaigns.creation import create_campaign
from characters import catalogue
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.characters.party import fighter, fresh, section
from tests.forms import OpenForm, words

KINDS = [kind.kind for kind in SYSTEMS["steel-age"].entry_types]


def entry(gm, kind, slug):
    return OpenForm(gm, gm.url("edit-entry", kind, slug))


def found(visitor, **query):
    return [entry.name for _, entry, _ in visitor.get(visitor.url("catalogue"), query).context["rows"]]


def test_saving_a_starter_entry_untouched_leaves_it_a_starter(gm, campaign):
    entry(gm, "weapon", "spear").save()
    assert campaign.catalogue.get(slug="spear").is_starter


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_entry_needs_only_a_name_which_stays_text(gm, kind):
    OpenForm(gm, gm.url("new-entry", kind)).save(name="<b>雪</b>")
    assert found(gm, q="雪") == ["<b>雪</b>"]
    assert "<b>雪" not in gm.get(gm.url("catalogue"), {"kind": kind}).text


def test_a_copy_has_the_figures_and_leaves_the_original(gm, campaign):
    OpenForm(gm, gm.url("new-entry", "foe") + "?like=bandit").save({"sheet.attributes.mind": 12})
    copy, original = campaign.catalogue.last(), campaign.catalogue.get(slug="bandit")
    assert (copy.name, copy.is_starter, original.is_starter) == ("Bandit (copy)", False, True)
    sheets = [campaign.system.sheet(one.entry.sheet) for one in (copy, original)]
    assert [sheet.attributes.mind for sheet in sheets] == [12, 6]
    assert sheets[0].gear == sheets[1].gear


def test_an_edit_reaches_sheets_and_foes_but_not_a_fight_in_progress(battle):
    entry(battle.gm, "weapon", "arming-sword").save(lethality=9)
    section(battle.gm, battle.hero, "vitals").save({"sheet.vitals.fatigue": 1})
    bandit = battle.fight.campaign.catalogue.get(slug="bandit")
    assert fresh(battle.hero).sheet.weapon.lethality == bandit.document["sheet"]["gear"]["weapon"]["lethality"] == 9
    assert fighter(battle.fight, battle.hero).sheet.weapon.lethality == 1


def test_an_edit_stays_in_its_campaign(gm, other_gm):
    entry(gm, "weapon", "spear").save(name="Pike")
    assert (found(gm, q="pike"), found(other_gm, q="pike")) == (["Pike"], [])


def test_a_deleted_entry_stays_on_the_sheets_that_have_it(gm, player, brannoch):
    gm.command("delete-entry", "weapon", "arming-sword")
    assert "Arming sword" not in found(gm, kind="weapon")
    section(gm, brannoch, "gear").save({"sheet.gear.bow": "sling"})
    assert fresh(brannoch).sheet.weapon.name == "Arming sword"


def test_search_takes_every_word_in_any_case(gm):
    assert found(gm, q="CAPTAIN bandit") == ["Bandit captain"]
    assert "Giant rat" in found(gm, q="rabble")


def test_players_never_see_foes_or_edit_anything(player):
    assert found(player, q="bandit") == []
    assert "Bandit" not in words(player.get(player.url("catalogue"), {"kind": "foe"}))
    assert player.visit("edit-entry", "foe", "bandit").status_code == 403
    assert player.command("delete-entry", "weapon", "spear").status_code == 403
    assert player.command("new-character", ready="bandit").status_code == 404


@pytest.mark.parametrize(
    ("system", "kind", "figures", "field"),
    [
        ("steel-age", "working", {"lethality": 2}, "resist"),
        ("steel-age", "working", {"lethality": 2, "resist": "mind", "range": 0}, "range"),
        ("steel-age", "working", {"lethality": 2, "resist": "mind", "ritual": "on"}, "ritual"),
        ("steel-age", "working", {"cold": "on", "fire": "on"}, "fire"),
        ("last-war", "spell", {"resolution": "attack", "targets": "ally"}, "targets"),
        ("mastery", "spell", {"range": 0}, "range"),
        ("percentile", "armour", {"locations": None}, "locations"),
    ],
)
def test_an_entry_that_could_never_take_effect_is_refused(owner, system, kind, figures, field):
    gm = Visitor(create_campaign("Flaws", system, owner))
    form = OpenForm(gm, gm.url("new-entry", kind))
    assert list(form.send(figures, name="Dud").context["form"].errors) == [field]
    assert (form.values["name"], found(gm, q="Dud")) == (["Dud"], [])


def test_no_starter_entry_has_a_flaw():
    assert [one.id for system in SYSTEMS.values() for one in system.starter_entries() if any(one.flaws())] == []


def test_a_foe_edited_after_a_save_was_prepared_keeps_that_edit_and_gets_the_copy(gm, campaign):
    sword = replace(campaign.catalogue.get(slug="arming-sword").entry, lethality=9)
    saving = catalogue.PreparedSave(campaign, [sword])
    entry(gm, "foe", "bandit").save(name="Footpad")
    saving.store(gm.member)
    bandit = campaign.catalogue.get(slug="bandit").entry
    assert (bandit.name, bandit.sheet["gear"]["weapon"]["lethality"]) == ("Footpad", 9)


def test_a_foe_saved_along_with_its_weapon_holds_the_new_copy(gm, campaign):
    sword, bandit = (campaign.catalogue.get(slug=slug).entry for slug in ("arming-sword", "bandit"))
    catalogue.save_all(gm.member, [replace(bandit, name="Toll thief"), replace(sword, lethality=9)])
    assert campaign.catalogue.get(slug="bandit").entry.sheet["gear"]["weapon"]["lethality"] == 9
    assert found(gm, q="toll thief") == ["Toll thief"]
