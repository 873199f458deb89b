"""One editor gives abilities to sheets, entries, an encounter's foes and fighters."""

import json
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from characters import catalogue
from characters.abilities.editor import key_of, vocabulary_of
from characters.abilities.forms import AbilityForm
from characters.models import Character
from play.fights.lookup import open_fight
from rules.common.abilities.flaws import Setting
from rules.common.abilities.model import Ability, Duration, Effect, Save
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.ready import ready_abilities
from rules.common.abilities.reminders import reminders_in_setup
from rules.common.abilities.sentences import check_names, sentence
from rules.common.documents import plain
from rules.common.entries import Creature
from rules.common.things import Thing, stacked
from rules.registry import SYSTEMS
from tests.characters.party import fighter, fresh, put
from tests.encounters.building import Building
from tests.forms import OpenForm, words

pytestmark = pytest.mark.django_db
STEEL_AGE = SYSTEMS["steel-age"]
THORNS = Ability("Thorns", "being_hit", (Effect("harm", amount=2),), on="target", range=5)


def new(gm, route, *ids, like=""):
    return OpenForm(gm, f"{gm.url(route, *ids)}?edit=new&like={like}")


@pytest.mark.parametrize(
    ("ability", "reads"),
    [
        (
            Ability(when="round", effects=(Effect("heal", amount=3),), unless="burnt-0a1b2c", when_down=True),
            "Each round, even while down, unless Burnt, regains 3 health.",
        ),
        (
            Ability(when="round", effects=(Effect("heal", amount=3),), unless="burnt-0a1b2c", stopped_by="fire"),
            "Each round, unless Burnt or just hurt by fire damage, regains 3 health.",
        ),
        (
            Ability(
                when="action",
                effects=(
                    Effect("harm", "", 1, "2d6"),
                    Effect("condition", "burnt-0a1b2c", lasts=Duration("rounds", 3)),
                ),
                on="area",
                shape="cone",
                size=20,
                save=Save("prowess", 8),
                halves=True,
                every=3,
            ),
            "As an action, deals 2d6+1 damage to everyone in a 20-foot cone, and gives them the condition Burnt for 3 "
            "rounds; a roll of Prowess (CM 8) halves the damage and resists the rest; at most once every 3 rounds.",
        ),
        (
            Ability(when="below", effects=(Effect("summon", "wolf", 2),), uses=1),
            "On dropping to half health or less, summons 2 × Wolf; once a fight.",
        ),
    ],
)
def test_an_ability_reads_as_one_sentence(ability, reads):
    names = {"burnt-0a1b2c": "Burnt", "wolf": "Wolf"}
    names |= check_names(STEEL_AGE.checks.skills, STEEL_AGE.checks.difficulties)
    assert sentence(ability, STEEL_AGE.abilities, names) == reads


def as_sent(form):
    data = QueryDict(mutable=True)
    data.setlist("effects", [one.row for one in form.effects])
    for field in [field for part in (form, *form.effects) for field in part]:
        if field.value() not in (None, False):
            data[field.html_name] = str(field.value())
    return data


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_sort_of_ready_and_starter_ability_passes_through_the_form_unchanged(party_of, system):
    (gm,) = party_of(system.id)
    vocabulary = vocabulary_of(gm.member.campaign)
    setting = Setting(system.abilities, vocabulary.conditions, vocabulary.foes, default_name="It", can_be_used=True)
    holders = [system.sheet(one.sheet) if isinstance(one, Creature) else one for one in system.starter_entries()]
    ready = ready_abilities(system)
    assert len(ready) >= 18
    starters = [one for holder in holders for one in getattr(holder, "abilities", ())]
    for ability in {
        (one.when, one.on, *{effect.does for effect in one.effects}): one for one in starters + ready
    }.values():
        form = AbilityForm(as_sent(AbilityForm(None, ability, vocabulary, setting)), ability, vocabulary, setting)
        needs_a_foe = ability.name in ("Call for help", "Second form")
        assert (list(form.faults()), form.ability) == (["Choose which foe."] if needs_a_foe else [], ability)


def test_it_refuses_what_cannot_work_and_keeps_what_was_typed(gm, brannoch):
    form = new(gm, "character-abilities", brannoch.pk, like="fiery-breath")
    good = dict(form.values)
    for changes, cause in [
        ({"name": ""}, "Give it a name"),
        ({"when": "always"}, "happens once, so it can't be always on"),
        ({"when": "round", "on": "target"}, "“Each round” has no target"),
        ({"size": "0"}, "at least 5 feet"),
        ({"effect-0-amount": "lots"}, "“lots”"),
        ({"effect-0-amount": "5000"}, "at most 999"),
        ({"effect-0-does": "summon"}, "Choose which foe"),
        ({"effects": [""]}, "It does nothing yet"),
    ]:
        reply = form.send(good | changes)
        assert (reply.status_code, cause in words(reply)) == (422, True), cause
        assert all(form.values[name] in (value, [value]) for name, value in changes.items())
    assert fresh(brannoch).sheet.abilities == ()


def test_only_the_fields_that_apply_are_shown_and_count(gm, brannoch):
    form = new(gm, "character-abilities", brannoch.pk, like="fiery-breath")
    changes = {"when": "round", "on": "self", "size": "junk", "effect-0-does": "heal", "effect-0-amount": "1d4 + 2"}
    reading = gm.get(gm.url("character-abilities", brannoch.pk), form.values | changes | {"edit": "new", "preview": 1})
    assert words(reading) == "Each round, regains 1d4+2 health; at most once every 3 rounds."
    assert {"size", "skill", "effect-0-ends"}.isdisjoint(json.loads(unescape(reading.text.split('"')[1])))
    form.save(changes)
    assert fresh(brannoch).sheet.abilities == (
        Ability("Fiery breath", "round", (Effect("heal", "", 2, "1d4"),), every=3),
    )


def test_an_ability_that_changed_meanwhile_is_not_written_over(gm, brannoch):
    new(gm, "character-abilities", brannoch.pk, like="thorns").save()
    url = f"{gm.url('character-abilities', brannoch.pk)}?edit={key_of(THORNS)}"
    first, second = OpenForm(gm, url), OpenForm(gm, url)
    first.save(name="Spines")
    assert "has just changed or removed this ability" in words(second.send(name="Quills"))
    assert gm.command("character-abilities", brannoch.pk, remove=key_of(THORNS)).status_code == 409
    assert [one.name for one in fresh(brannoch).sheet.abilities] == ["Spines"]


def test_a_sheets_edit_is_an_act_and_reaches_its_fight(battle):
    gm, hero = battle.gm, battle.hero
    new(gm, "character-abilities", hero.pk, like="thorns").save()
    assert fighter(battle.fight, hero).sheet.abilities == fresh(hero).sheet.abilities == (THORNS,)
    assert "Special abilities: none → Thorns" in words(gm.visit("character-history", hero.pk))
    foe = next(
        one for one in open_fight(hero.campaign, battle.fight.pk).live.board.fighters.values() if one.side == "foes"
    )
    new(gm, "fighter-abilities", battle.fight.pk, foe.id, like="rising-water").save()
    assert open_fight(hero.campaign, battle.fight.pk).live.board.fighters[foe.id].sheet.abilities[0].when == "round"


def test_a_player_reads_their_abilities_but_no_secret_in_them(gm, player, brannoch):
    effects = [{"does": "summon", "about": "war-hound", "amount": 1}, {"does": "remind", "words": "He is the heir."}]
    call = {"name": "Call", "when": "action", "uses": 2, "effects": effects}
    put(gm, brannoch, abilities=[call], vitals__uses_spent=[{"name": "Call", "count": 1}])
    assert "summons a creature, and reminds the GM; twice a fight. 1 of 2 left" in words(
        player.visit("character", brannoch.pk)
    )
    assert "summons a War hound, and reminds the GM: “He is the heir.”" in words(gm.visit("character", brannoch.pk))


def test_a_players_file_with_abilities_waits_for_the_gm(gm, player, brannoch):
    new(gm, "character-abilities", brannoch.pk, like="thorns").save()
    file = SimpleUploadedFile("hero.json", player.visit("export-character", brannoch.pk).content)
    player.command("import-character", file=file)
    brought = Character.objects.last()
    assert "Only the GM can give abilities: Thorns." in player.command("make-character", brought.pk, "review").text
    assert gm.command("make-character", brought.pk, "review").status_code == 200


def test_an_entry_and_an_entrant_keep_their_abilities(gm, campaign):
    new(gm, "entry-abilities", "foe", "war-hound", like="thorns").save()
    OpenForm(gm, gm.url("edit-entry", "foe", "war-hound")).save(name="Briar wolf")
    assert "Thorns. On being hit, deals 2 damage" in words(gm.get(f"{gm.url('catalogue')}?q=briar"))
    building = Building(gm, **{"war-hound": 1})
    new(gm, "entrant-abilities", building.pk, building.plan.entrants[0].id, like="rising-water").save()
    assert [one["name"] for one in building.plan.entrants[0].sheet["abilities"]] == ["Thorns", "Rising water"]
    assert reminders_in_setup(STEEL_AGE, building.plan.setup(campaign, [])) == ["Rising water (Briar wolf)"]


def test_a_players_file_withholds_the_gms_secrets_and_gets_them_back(gm, player, brannoch, campaign):
    whisper = Ability("Whisper", "round", (Effect("remind", words="He is the heir."), Effect("summon", "war-hound", 1)))
    sword = replace(STEEL_AGE.starters["longsword"], abilities=(whisper,))
    curse = OwnCondition(id="curse", name="Marked", abilities=(THORNS,), secret=True)
    with commanding(campaign.pk) as locked:
        locked.act.by = gm.member
        catalogue.save_all(locked.members.get(pk=gm.member.pk), [sword, curse])
    put(gm, brannoch, things=plain(stacked([Thing.of(sword)])), vitals__active=plain([curse.as_given]))
    file = player.visit("export-character", brannoch.pk).content
    pages = player.visit("character", brannoch.pk).content
    for secret in (b"the heir", b"war-hound", b"Thorns"):
        assert secret not in file + pages
        assert secret in gm.visit("export-character", brannoch.pk).content
    player.command("import-character", file=SimpleUploadedFile("hero.json", file))
    assert Character.objects.exclude(pk=brannoch.pk).get().sheet == fresh(brannoch).sheet
