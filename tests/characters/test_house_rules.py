"""House rules, rulings, numbers and added skills, through the pages."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from campaigns.models import Campaign
from characters import catalogue, house_rules
from characters.citations import with_citations
from characters.setups import NOWHERE, party_state, setup_for
from encounters.forecasts.variants import variants
from encounters.models import Encounter
from play.fights.lookup import open_fight
from rules.common.abilities.conditions import GiveCondition
from rules.common.abilities.model import Ability, Duration, Effect, Save
from rules.common.abilities.own_condition import OwnCondition
from rules.common.checks import Check
from rules.common.entries import ReadyMade
from rules.common.house_entries import HouseRule, OwnSkill
from rules.engine.errors import Illegal
from rules.engine.events import Event, Line
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor, joined
from tests.characters.party import answer, fresh, section, take
from tests.forms import OpenForm, words
from tests.play.tables import Table, foe

pytestmark = pytest.mark.django_db
A_ROW = {"sheet.skills": [0], "sheet.skills-0-name": "Sea lore", "sheet.skills-0-rank": "master"}
STINGING = Ability(when="round", effects=(Effect("harm", amount=1),))


@pytest.fixture
def duel(gm, player, seeded):
    return Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (9, 2))).until("declare")


def add(gm, *entries):
    with commanding(gm.member.campaign_id) as gm.member.campaign:
        catalogue.save_all(gm.member, entries)
    gm.member.campaign = Campaign.objects.get(pk=gm.member.campaign_id)


def cited(table, gm=True):
    return [one["name"] for line in table.lines(gm) for one in line.get("cites", ())]


def next_round(table):
    round = table.board.round
    while (live := table.live).prompts and live.board.round == round:
        table.send(table.gm, "answer", token=live.prompts[0].token)
    return table.until("declare") if live.prompts else table


def test_a_kept_overruling_is_offered_again_and_cited_with_a_link(gm, player, duel):
    hero, keeping = duel.piece(player), {"keep-name": "Falling rocks", "keep-text": "Under the cliff."}
    OpenForm(gm, gm.url("ruling", duel.id, "harm")).save(keeping, whom=duel.foes, damage=3, direct="on")
    tools = unescape(gm.get(gm.url("tools", duel.id)).text)
    again = OpenForm(gm, re.search(r'hx-get="([^"]+)"[^>]*>Falling rocks<', tools)[1])
    assert "whom" not in again.values or again.values["whom"] != duel.foes
    health = duel.board.fighters[hero].health
    again.save(whom=[hero])
    assert duel.board.fighters[hero].health == health - 3
    assert "Falling rocks" in [one["name"] for one in duel.lines(gm=False)[-1]["cites"]]
    anchor = re.search(r'class="cited" href="[^"#]+#([^"]+)"', duel.page(player))[1]
    assert f'id="{anchor}"' in player.visit("reference").text
    duel.undo()
    assert duel.board.fighters[hero].health == health
    assert "Under the cliff." in words(player.visit("reference"))


def test_a_refused_overruling_keeps_no_rule(gm, player, campaign, duel):
    form = OpenForm(gm, gm.url("ruling", duel.id, "place"))
    assert form.send({"keep-name": "Leaps"}, who=duel.piece(player), square="J3").status_code == 400
    assert house_rules.additions_of(campaign).rules == []


def test_a_ruling_shows_beside_its_rule_and_a_secret_one_only_to_gms(gm, player):
    url = gm.url("new-entry", "house-rule") + "?beside=SA-21"
    OpenForm(gm, url).save(name="Ties", text="The <b>elder</b> goes first.")
    OpenForm(gm, url).save(name="The mole", text="Pip is watched.", secret="on")
    beside = re.search(r'id="SA-21".*?id="SA-22"', player.visit("reference").text, re.DOTALL)[0]
    assert "The &lt;b&gt;elder" in beside
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")
    assert (set(cited(table)), set(cited(table, gm=False))) == ({"Ties", "The mole"}, {"Ties"})
    for url in (player.url("reference"), player.url("catalogue") + "?kind=house-rule", player.url("catalogue-csv")):
        assert "mole" not in player.get(url).text


def test_a_standing_ability_joins_an_open_fight_and_outlasts_undo(gm, player, duel):
    duel.rule("place", who=duel.piece(player), square="B2")
    add(gm, HouseRule(id="air", name="Bad air", side="party", abilities=(STINGING,)))
    duel.undo()
    assert {id: [one.name for one in fighter.active] for id, fighter in duel.board.fighters.items()} == {
        duel.piece(player): ["Bad air"],
        duel.foes[0]: [],
    }
    duel.send(gm, "go-on", stamp=duel.fight.stamp)
    assert "Bad air" in cited(next_round(duel), gm=False)
    gm.command("delete-entry", "house-rule", "air")
    assert not duel.board.fighters[duel.piece(player)].active


def test_the_foes_standing_ability_summons_a_foe_that_players_cannot_look_up(gm, player, duel):
    calling = Ability(when="round", uses=1, effects=(Effect("summon", "bandit", 1),))
    add(gm, HouseRule(id="more", name="Reinforcements", side="foes", abilities=(calling,)))
    assert len(next_round(duel).board.fighters) == 3
    assert ("Reinforcements" in cited(duel), cited(duel, gm=False)) == (True, [])
    assert "Reinforcements" not in player.visit("reference").text


def test_results_cite_a_standing_modifier_and_a_changed_number_to_those_who_can_see_them(gm, player, seeded):
    OpenForm(gm, gm.url("settings")).save(morale_mark=9)
    keen = Ability(effects=(Effect("modifier", "clash", 1),))
    add(
        gm,
        HouseRule(id="all", name="Keen", abilities=(keen,)),
        HouseRule(id="f", name="Fury", side="foes", abilities=(keen,)),
    )
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")
    next_round(table)
    assert (set(cited(table)) >= {"Keen", "Fury"}, "Keen" in cited(table, gm=False)) == (True, True)
    assert "Fury" not in table.page(player) + json.dumps(table.lines(gm=False))
    (event,) = with_citations(gm.member.campaign, [Event(Line("It breaks.", "SA-64"), None)])
    assert [one.name for one in event.for_gm.cites] == ["Morale CM: 9"]


def test_a_condition_made_or_changed_in_a_fight_is_used_in_it(gm, player, duel):
    add(gm, OwnCondition(id="smouldering", name="Burning"))
    assert [one.name for one in duel.board.house_rules.conditions if one.condition == "smouldering"] == ["Burning"]
    with commanding(gm.member.campaign_id) as campaign:
        (resolver := open_fight(campaign, duel.id)).interject(GiveCondition(duel.piece(player), "smouldering"))
        resolver.commit(gm.member)
    add(gm, OwnCondition(id="smouldering", name="Ablaze", abilities=(STINGING,)))
    for held in (duel.board.fighters[duel.piece(player)], duel.character(player).sheet.vitals):
        assert [(one.name, one.abilities) for one in held.active] == [("Ablaze", (STINGING,))]


def test_a_condition_keeps_only_what_its_end_needs(gm, campaign):
    form = OpenForm(gm, gm.url("new-entry", "condition"))
    assert "how many rounds" in words(form.send({"lasts.ends": "rounds"}, name="Burning"))
    form.save({"lasts.count": 3})
    stored = campaign.catalogue.get(kind="condition", is_starter=False)
    assert stored.entry.lasts == Duration("rounds", 3)
    add(gm, OwnSkill(id="swimming", name="Swimming", rests_on="prowess"))
    form = OpenForm(gm, gm.url("edit-entry", "condition", stored.slug))
    form.save({"lasts.ends": "roll", "lasts.save.skill": "Swimming (prowess)"})
    assert campaign.catalogue.get(kind="condition", is_starter=False).entry.lasts == Duration(
        "roll", 0, Save("Swimming (prowess)", 8)
    )


def test_a_number_holds_at_once_and_can_be_put_back(gm, player, duel):
    book = duel.board.options.knockdown_margin
    OpenForm(gm, gm.url("settings")).save(knockdown_margin=book + 1, starting_points=20)
    gm.member.campaign.refresh_from_db()
    assert duel.board.options.knockdown_margin == book + 1
    assert f"{book + 1} at this table. The book has {book}." in words(player.visit("reference"))
    OpenForm(gm, gm.url("settings")).save(book="knockdown_margin")
    gm.member.campaign.refresh_from_db()
    assert (duel.board.options.knockdown_margin, duel.board.options.starting_points) == (book, 20)


def test_compare_offers_each_house_rule_beside_the_book(gm, campaign):
    OpenForm(gm, gm.url("settings")).save(knockdown_margin=9, switches=["knockdown"])
    add(gm, *[HouseRule(id=id, name=id.title(), abilities=(STINGING,)) for id in ("air", "cold")])
    gm.command("encounters")
    offered = variants(Encounter.objects.get(), rested=False)
    without, number, book = (offered[key].setup() for key in ("rule:air", "number:knockdown_margin", "book"))
    assert [one.ability.name for one in without.house_rules.standing] == ["Cold"]
    assert ("knockdown_margin" in number.options, len(number.house_rules.standing)) == (False, 2)
    assert (book.options, book.switches, book.house_rules.standing) == ({}, (), ())


def test_house_rules_go_with_the_catalogue(gm, owner):
    OpenForm(gm, gm.url("settings")).save(knockdown_margin=9, switches=["knockdown"])
    skill = OwnSkill(id="riding", name="Riding", rests_on="prowess")
    add(gm, HouseRule(id="air", name="Air", abilities=(STINGING,)), OwnCondition(id="wet", name="Wet"), skill)
    file, other = gm.visit("export-catalogue").getvalue(), Visitor(create_campaign("Elsewhere", "steel-age", owner))
    assert json.loads(file)["options"] == {"knockdown_margin": 9}
    preview = other.command("import-catalogue", file=SimpleUploadedFile("ours.json", file))
    assert "Knockdown" in words(preview)
    confirm = re.search(r'name="confirm" value="(\w+)"', preview.text)[1]
    other.command("import-catalogue", file=SimpleUploadedFile("ours.json", file), confirm=confirm)
    ours, theirs = (setup_for(Campaign.objects.get(pk=one.member.campaign_id), NOWHERE, []) for one in (gm, other))
    assert theirs.house_rules == ours.house_rules
    assert (theirs.options, theirs.switches) == ({"knockdown_margin": 9}, ("knockdown",))


def test_standing_abilities_have_a_limit(gm):
    with pytest.raises(Illegal, match="24 abilities in all"):
        add(gm, *[HouseRule(id=f"r{n}", name="Air", abilities=(STINGING,) * 9) for n in range(3)])


@pytest.mark.parametrize(("name", "fault"), [("St. Lore", "full stop"), ("stealth", "of that name already")])
def test_a_skill_needs_a_name_of_its_own(gm, name, fault):
    assert fault in words(OpenForm(gm, gm.url("new-entry", "own-skill")).send(name=name, rests_on="mind"))


@pytest.mark.parametrize(
    ("id", "base", "part", "training"),
    [
        ("steel-age", "mind", "skills", {"sheet.ranks.Sea lore (mind)": "master"}),
        ("last-war", "tact", "skills", {"sheet.skills.Sea lore (tact)": 12}),
        ("mastery", "wisdom", "masteries", {"sheet.masteries.Sea lore (wisdom)": 7}),
        ("percentile", "agility", "skills", {"sheet.advances.Sea lore (agility)": 20}),
        ("position", None, "skills", A_ROW),
    ],
)
def test_an_added_skill_is_shown_trained_and_asked_for(owner, id, base, part, training):
    gm, checks = Visitor(create_campaign("The Salt Road", id, owner)), SYSTEMS[id].checks
    campaign = gm.member.campaign
    player = joined(campaign.invitations.create().get_absolute_url(), "Pip")
    hero = take(player, next(one.id for one in SYSTEMS[id].starter_entries() if isinstance(one, ReadyMade)))
    OpenForm(gm, gm.url("new-entry", "own-skill")).save(name="Sea lore", rests_on=base)
    (key,) = house_rules.own_skills_of(campaign)

    def chance():
        return checks.chance(party_state(campaign, [fresh(hero)]).board, hero.piece, "pick", Check(key))

    assert "Sea lore" in words(player.get(hero.get_absolute_url()))
    untrained = chance()
    section(gm, hero, part).save(training, allow="on")
    assert chance() > untrained
    assert checks.describe("pick", Check(key)).startswith("Sea lore, ")
    OpenForm(gm, gm.url("ask-check")).save(whom=[hero.piece], skill=key)
    answer(player)
    assert "Sea lore" in json.dumps([one.for_players for one in campaign.log.all()][-3:])
    gm.command("delete-entry", "own-skill", campaign.catalogue.get(kind="own-skill").slug)
    assert "Sea lore" in words(player.get(hero.get_absolute_url()))
