"""Search and names ignore case in every alphabet, accents, and the kind of apostrophe."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns.reference import Rule, reference_for
from characters import bestiary
from tests.characters.test_catalogue import found
from tests.files.test_spreadsheets_pages import confirm
from tests.forms import OpenForm


@pytest.mark.parametrize(
    ("name", "typed"), [("Żołnierz", "ZOLN"), ("Волк", "вОЛК"), ("O’Hara", "o'hara"), ("Emile's", "ÉMILE’S")]
)
def test_the_catalogue_and_the_bestiary(gm, player, campaign, name, typed):
    for kind in ("weapon", "foe"):
        OpenForm(gm, gm.url("new-entry", kind)).save(name=name)
    assert (found(gm, q=typed), found(player, q=typed)) == ([name, name], [name])
    assert [listing.foe.name for listing in bestiary.search(campaign, typed)] == [name]


def test_a_foe_is_found_by_what_it_says_now(gm):
    OpenForm(gm, gm.url("edit-entry", "foe", "bandit")).save(name="Räuber", text="Lurks by the café.")
    assert found(gm, q="rauber cafe") == ["Räuber"]


def test_foes_from_before_the_folded_column_are_given_one(campaign):
    saved = list(campaign.catalogue.values_list("folded_text"))
    campaign.catalogue.update(folded_text="")
    import_module("characters.migrations.0005_fold_foes").fold_foes(apps, None)
    assert list(campaign.catalogue.values_list("folded_text")) == saved


def test_a_spreadsheet_names_gear_without_its_accents(gm, campaign):
    OpenForm(gm, gm.url("new-entry", "weapon")).save(name="Épée", reach=3)
    confirm(gm, "Name,Prowess,Toughness,Mind,Charm,Weapon\nDuellist,7,7,7,7,EPEE\n")
    weapon = campaign.catalogue.get(name="Duellist").document["sheet"]["gear"]["weapon"]
    assert (weapon["name"], weapon["reach"]) == ("Épée", 3)


def test_the_rules():
    reference = reference_for("steel-age")
    assert reference.search("CÓVER") == reference.search("cover") != []
    assert reference.search("can’t") == reference.search("can't") != []
    assert Rule.of("SA-1", 'A "mêlée" & more').mentions(['"melee"', "&"])
