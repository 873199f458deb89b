"""Checks with a reason: plain, opposed, secret, for the group, and offered by a player."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from campaigns import log
from play.fights.lookup import open_fight
from rules.common.checking.asking import AskedCheck
from rules.common.checking.trial_run import trial_run
from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.characters.party import answer, fresh, order, owed, take
from tests.example_game import CUDGEL
from tests.forms import OpenForm, words

pytestmark = pytest.mark.django_db
WHY = "Past the {who} <b>guard</b> {0.x}"


def check(visitor, **query):
    return OpenForm(visitor, visitor.url("ask-check") + "?" + "&".join(f"{key}={one}" for key, one in query.items()))


def outlook(form, **changes):
    return words(form.visitor.get(form.visitor.url("check-outlook"), form.values | changes))


def told(visitor):
    return [log.line_of(entry, visitor.member.is_gm) for entry in log.readable(visitor.member).filter(undone=False)]


def with_reason(visitor):
    return [line for line in told(visitor) if WHY in line.text]


def take_back(gm):
    assert gm.post(gm.member.campaign.acts.standing().last().take_back_url, {}).status_code < 400


@pytest.fixture
def pair(player, friend, campaign):
    first, second = list(campaign.catalogue.filter(kind=ReadyMade.kind).values_list("slug", flat=True))[:2]
    return take(player, first), take(friend, second)


def demo_of(system):
    gm, players, fight = make_demo(system)
    board = open_fight(gm.campaign, fight.pk).live.board
    hero = gm.campaign.characters.filter(player=players[0]).first()
    foe = next(one for one in board.up_on("foes") if not one.is_hidden)
    return SimpleNamespace(gm=Visitor(gm), player=Visitor(players[0]), fight=fight, hero=hero, foe=foe)


def test_a_check_says_why_and_one_take_back_removes_it(gm, player, friend, pair, campaign):
    form = check(gm, who=pair[0].piece)
    assert re.search(rf"{pair[0].name}: \d+% .* Ask {pair[0].name} \(Pip\)", outlook(form))
    form.save(reason=WHY, skill="stealth")
    assert not owed(friend)
    assert re.search(re.escape(WHY) + r".*\d+%: Stealth, CM 8", words(player.visit("campaign")))
    answer(player)
    assert len(with_reason(friend)) == 1
    assert WHY in campaign.acts.last().title
    take_back(gm)
    assert not [line for line in with_reason(friend) if line.working]


def test_a_cancelled_check_leaves_no_act(gm, pair, campaign):
    acts = campaign.acts.standing().count()
    check(gm, who=pair[0].piece).save()
    gm.command("cancel-procedure", campaign.procedures.get(is_open=True).pk)
    assert campaign.acts.standing().count() == acts


def test_the_form_starts_with_whoever_was_last_dealt_with(gm, player, friend, pair):
    def ticked(form):
        return form.values.get("whom")

    assert not ticked(check(gm))
    assert "Tick everyone who should roll" in words(check(gm).send())
    friend.command("chat", text="I try the window")
    assert ticked(check(gm)) == [pair[1].piece]
    assert not ticked(order(gm, "harm"))
    player.command("chat", text="/w Quill keep this from the GM")
    assert ticked(check(gm)) == [pair[1].piece]
    check(gm, who=pair[0].piece).save()
    assert ticked(check(gm)) == [pair[0].piece]


def test_a_group_rolls_at_once_and_gets_one_verdict(gm, player, friend, pair):
    form, both = check(gm), [one.piece for one in pair]
    assert "1 of 2 must succeed" in outlook(form, whom=both, group="on")
    form.save(everyone="on", group="on", reason=WHY)
    answer(friend)
    assert not with_reason(gm)
    answer(player)
    *rolls, verdict = with_reason(player)
    passes = sum("passes" in line.text for line in rolls)
    assert len(rolls) == 2
    assert f"The group {'succeeds' if passes else 'fails'}: {passes} of 2" in verdict.text


def test_an_offer_waits_for_the_gm_and_blocks_nothing(gm, player, friend, pair, campaign):
    assert "Say why" in words(check(player).send(offer="1"))
    check(player).save(offer="1", reason=WHY)
    offer = campaign.procedures.get(is_open=True)
    assert "Withdraw" in words(player.visit("campaign"))
    assert WHY not in words(friend.visit("campaign"))
    assert friend.command("withdraw-check", offer.pk).status_code == 409
    order(gm, "rest").save()
    answer(gm)
    answer(player)
    assert len(with_reason(friend)) == 1
    assert WHY in campaign.acts.last().title


def test_the_gm_can_change_an_offer(gm, player, pair, campaign):
    check(player).save(offer="1", reason=WHY)
    check(gm, who=pair[0].piece, replacing=campaign.procedures.get(is_open=True).pk).save(difficulty="12")
    assert campaign.procedures.filter(is_open=True).count() == 1
    assert "CM 12" in words(player.visit("campaign"))


def test_a_player_rolls_only_their_own_and_sees_no_foes(player, pair):
    form = check(player)
    assert "Bestiary" not in form.response.text
    assert form.send(whom=pair[1].piece).status_code == 422
    assert check(player).send(secret="on").status_code == 403


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_opposed_and_secret_checks_in_a_fight_and_beside_it(system):
    demo = demo_of(system)
    gm, player, hero, fight, campaign = demo.gm, demo.player, demo.hero, demo.fight, demo.fight.campaign

    def state():
        return system.codec.save(open_fight(campaign, fight.pk).live.board), fresh(hero).document

    before, seen, acts = state(), told(player), campaign.acts.listed_for(player.member).count()
    entry = "foe:" + campaign.catalogue.filter(kind="foe").first().slug
    for where, rival in ((fight.pk, demo.foe.id), ("", entry), (fight.pk, "rating")):
        assert "In secret" in words(check(gm, who=hero.piece, fight=where).save(rival=rival, secret="on"))
    gm.command("undo", fight.pk, stamp=campaign.fights.get().stamp)
    assert (state(), told(player), campaign.acts.listed_for(player.member).count()) == (before, seen, acts)

    check(gm, who=hero.piece).save(rival=entry, reason=WHY)
    assert not re.search(r"\d%: ", words(player.visit("campaign")))
    answer(player)
    ((ours,), (theirs,)) = with_reason(player), with_reason(gm)
    assert len(theirs.working) > 1
    assert not [row for row in ours.working if row.who != hero.name and (row.modifiers or not row.faces)]

    waiting = open_fight(campaign, fight.pk).live.fight.agenda
    check(gm, who=hero.piece, fight=fight.pk).save(rival=demo.foe.id, reason=WHY)
    assert WHY in words(player.visit("table", fight.pk))
    gm.command("undo", fight.pk, stamp=campaign.fights.get().stamp)
    assert open_fight(campaign, fight.pk).live.fight.agenda == waiting


def board_of(system):
    board = system.muster(system.demo()[1])
    return board, board.up_on("party")[0].id, board.up_on("foes")[0].id


@pytest.mark.parametrize("system", [*SYSTEMS.values(), CUDGEL], ids=[*SYSTEMS, "cudgel"])
def test_the_odds_of_an_opposed_check_are_what_the_dice_give(system):
    (board, hero, foe), checks, random = board_of(system), system.checks, Random(3)
    board.fighters = {id: board.fighters[id] for id in (hero, foe)}
    skills = checks.usual_skills
    step = AskedCheck((hero,), skills["sneak"], checks.usual_rating, rival_skill=skills["notice"], rival=foe)
    wins = sum(trial_run(board, step, lambda roll: roll.source.draw(random)).passed for _ in range(300))
    assert wins / 300 == pytest.approx(step.chance_of(board, hero), abs=0.08)


@pytest.mark.parametrize(
    ("id", "wins"), [("last-war", False), ("percentile", False), ("position", True)], ids=lambda value: value
)
def test_a_tie_between_twins_goes_by_the_systems_rule(id, wins):
    system = SYSTEMS[id]
    (board, hero, _), skill = board_of(system), system.checks.usual_skills["notice"]
    entrant = next(one for one in system.demo()[1].entrants if one.id == hero)
    step = AskedCheck((hero,), skill, 8, rival_skill=skill, rival="twin", outsider=replace(entrant, id="twin"))
    assert trial_run(board, step, lambda roll: roll.source.draw(Random(1))).passed is wins
