"""The starter catalogue: enough for a campaign, and nothing in it that is only words."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from rules.common.abilities.kinds import KINDS
from rules.common.documents import plain
from rules.engine.errors import Illegal
from rules.last_war.sheet.effect_kinds import EFFECT_KINDS
from rules.last_war.sheet.skills import AFFINITIES, AFFINITY_OF, SKILLS
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, foe, hero, knowing

TIERS = {1, 2, 3, 4, 5}


def starters(kind):
    return [one for one in SYSTEM.starter_entries() if one.kind == kind]


def test_there_is_enough_for_a_campaign():
    techniques = Counter(one.skill for one in starters("technique"))
    assert min(techniques[skill] for skill in SKILLS) >= 3
    assert len(starters("spell")) >= 30
    assert {AFFINITY_OF[one.skill] for one in starters("spell")} == set(AFFINITIES)
    assert len(starters("foe")) >= 24
    assert {one.tier for one in starters("armor")} == {one.tier for one in starters("resource")} == TIERS
    assert {(one.afloat, bool(one.team)) for one in starters("vehicle")} == {
        (True, False),
        (False, True),
        (False, False),
    }


def test_each_of_the_games_own_kinds_of_effect_has_a_starter():
    written = json.dumps([plain(one) for one in SYSTEM.starter_entries()])
    assert [kind for kind in EFFECT_KINDS.keys() - KINDS.keys() if f'"does": "{kind}"' not in written] == []


def high_faces(pool):
    return tuple(size - 1 for size in pool.sizes) * (2 if pool.twice else 1)


def after_using(one, resolve):
    """What is left when a battered master of everything uses it, rolls well and meets no defense.

    `resolve` is the target's.
    """
    ailments = [{"name": name} for name in ("frightened", "poisoned", "burning")]
    sheet = {
        "affinities": dict.fromkeys(AFFINITIES, 12),
        "gear": {"weapon": entry("club"), "sidearm": entry("knife"), "focus": entry("fallen-star")},
        "vitals": {"hope": True, "resolve": 6, "stamina": 7, "mana": 8, "conditions": ailments},
        f"learning.{one.kind}s": [plain(replace(one, prerequisite=""))],
    }
    exposed = {"nature.max_resolve": resolve, "vitals.conditions": [{"name": "exposed", "source": "A slip"}]}
    clay = {"clay-soldier": SYSTEM.starters["clay-soldier"].entrant("creature")}
    fight = StagedFight(hero(sheet=sheet), foe(sheet=exposed), foe("rat", (1, 1)), creatures=clay)
    fight.use(
        f"{one.kind}-{one.id}",
        "grub" if one.targets == "enemy" and (one.range or not one.area) else "ada",
        goes_on=True,
    )
    while fight.asked[1] in ("roll", "defense"):
        if fight.asked[1] == "defense":
            fight.say(method="none")
        else:
            fight.roll(*[high_faces(roll.source) for roll in fight.prompt.rolls.values()])
    return fight.board.triggered, [
        (one.at, one.resolve, one.stamina, one.mana, one.piety, one.conditions, one.active)
        for one in fight.board.fighters.values()
    ]


@pytest.mark.sweep
def test_every_technique_and_spell_of_a_turn_does_more_than_it_would_without_its_abilities():
    for one in starters("technique") + starters("spell"):
        if one.abilities and one.action in ("action", "bonus_action"):
            bare = replace(one, abilities=())
            assert any(after_using(one, resolve) != after_using(bare, resolve) for resolve in (99, 1)), one.name


def test_a_prayer_gives_piety_once_between_full_rests():
    fight = StagedFight(hero(sheet=knowing("morning-office")), foe()).use("technique-morning-office", "ada").roll(4)
    assert fight["ada"].piety == 1
    with pytest.raises(Illegal, match="used up until the next full rest"):
        fight.end().use("technique-morning-office", "ada")


@pytest.mark.parametrize("race", starters("race"), ids=lambda race: race.id)
def test_every_race_has_something_to_do_on_a_turn(race):
    (ability,) = [one for one in race.abilities if one.when == "action"]
    fight = StagedFight(hero(sheet={"origin.race": plain(race)}), hero("bo", (0, 1)), foe())
    assert not fight.offered[ability.name].objection


def test_autopilot_gives_up_no_attack_for_a_little_stamina():
    human = hero(sheet={"origin.race": entry("human"), "gear.weapon": entry("longsword")})
    fight = StagedFight(human, hero("bo", (0, 1)), hero("cy", (0, 2)), hero("di", (1, 1)), foe())
    assert fight.prompt.question.suggest(fight.board).what == "weapon-longsword"


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("briar-harness", "On being hit: 2 Wound"),
        ("shoulder-to-shoulder", "Allies within 5 ft: Defense +1"),
        ("human", "Common cause (As an action, allies within 15 ft, 1 use a long rest: Restores 3 Stamina, Ends"),
        ("gnome", "Drains 4 Mana, Restores 4 Mana"),
    ],
)
def test_a_summary_says_when_an_ability_happens_and_to_whom(id, words):
    assert words in SYSTEM.starters[id].summary


@pytest.mark.parametrize(
    ("id", "lost"), [("take-it-on-the-shoulder", 3), ("read-the-shoulders", 3), ("double-image", 2), ("give-ground", 4)]
)
def test_a_reaction_softens_the_blow_that_it_answers(id, lost):
    """Unhelped, 5 of the 7 would get through."""
    sheet = knowing(id) | {"affinities.vitality": 12, "skills.withstand": 10, "gear.focus": entry("scrying-glass")}
    fight = StagedFight(hero(sheet=sheet), foe())
    before = fight["ada"].resolve
    fight.end().use("weapon-unarmed", "ada").roll(7)
    assert fight.prompt.question.suggest(fight.board).technique == id
    fight.say(method="evade", technique=id)
    assert before - fight.roll(*[1] * len(fight.dice))["ada"].resolve == lost
