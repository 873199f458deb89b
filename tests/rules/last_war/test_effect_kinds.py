from itertools import product

import pytest

from rules.common.documents import plain
from rules.common.holdings.trade import Deal
from rules.common.things import Thing
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.last_war.combat.attacks import Recoil
from rules.last_war.combat.rolls import CheckDice, chance_to_win
from rules.last_war.downtime.checks import Contest
from rules.last_war.downtime.haggling import Haggle
from rules.last_war.downtime.harvesting import Search
from rules.last_war.downtime.rest import ShortRest
from rules.last_war.gm.harm import GiveCondition
from tests.rules.last_war.helpers import StagedFight, foe, hero
from tests.rules.last_war.test_abilities import FIST, having

LUCK = having({"does": "reroll", "about": "contest"}, uses=1)
GLARE = {"learning.techniques": [{"id": "glare", "name": "Glare", "resolution": "contest", "abilities": [
    {"when": "hit", "on": "target", "effects": [{"does": "condition", "about": "prone"}]}
]}]}  # fmt: skip


def test_the_loser_of_an_asked_contest_rerolls_the_skill_die():
    fight = StagedFight(hero(sheet=LUCK), steps=[Contest("ada")]).roll(1, 3).roll(2, 2)
    assert fight.dice == ["1d8"]
    assert (fight.roll(2).board.passed, len(fight["ada"].uses_spent)) == (True, 1)


def test_a_technique_that_loses_its_contest_is_rerolled_after_the_defense():
    fight = StagedFight(hero(sheet=LUCK | GLARE), foe()).use("technique-glare").roll(1, 3)
    assert fight.say(method="evade").roll(3, 3).roll(4)["grub"].has("prone")


def test_a_defender_who_has_rerolled_settles_the_contest():
    fight = StagedFight(hero(sheet=LUCK | GLARE), foe(sheet=LUCK)).use("technique-glare").roll(3, 3)
    fight.say(method="evade").roll(1, 3).roll(3)
    assert (fight["grub"].has("prone"), fight["ada"].uses_spent, fight.asked) == (False, (), ("grub", "turn"))


@pytest.mark.parametrize(("ours", "theirs"), list(product(["", "contest"], repeat=2)))
def test_the_odds_of_a_contest_count_its_rerolls(ours, theirs):
    def dice(size, reroll):
        return CheckDice("force", (Roll("", "skill", "", Pool((size,))),), reroll=reroll)

    wins = [
        (a > again_d or not theirs) if a > d else (again_a > d and bool(ours))
        for a, again_a, d, again_d in product(range(1, 7), range(1, 7), range(1, 5), range(1, 5))
    ]
    assert chance_to_win(dice(6, ours), dice(4, theirs)) == pytest.approx(sum(wins) / len(wins))


def test_a_reroll_shows_in_the_odds_of_haggling():
    fur = Thing("Fur", price=100)
    sheets = [{"things": {fur.key: plain(fur)}} | more for more in ({}, LUCK)]
    step = Haggle("ada", Deal(fur.key, 1, None, "A pedlar"))
    plainly, luckily = (step.outlook(StagedFight(hero(sheet=one), foe()).board).split("%")[0] for one in sheets)
    assert int(luckily) > int(plainly)


def test_a_short_rest_converts_only_the_stamina_held_beforehand():
    sheet = having(
        {"does": "convert", "about": "resolve", "amount": 1}, {"does": "convert", "about": "mana", "amount": 2}
    )
    sheet |= {"vitals.resolve": 4, "vitals.stamina": 7, "vitals.mana": 0}
    ada = StagedFight(hero(sheet=sheet), steps=[ShortRest(("ada",))]).roll(2)["ada"]
    assert (ada.resolve, ada.mana, ada.stamina) == (8, 2, 8)


def test_a_killing_blow_carries_over_once_to_a_fresh_defense():
    frail = [foe(id, (x, 0), {"nature.max_resolve": 2}) for x, id in enumerate(("grub", "tick", "mite"), 1)]
    fight = StagedFight(hero(sheet=having({"does": "carryover", "amount": 5})), *frail).use(FIST).roll(7)
    assert fight.say(method="none").menu.title == "Defend against 5"
    assert (fight.say(method="none")["tick"].dead, fight.asked) == (True, ("mite", "turn"))


def test_bloodroot_eases_a_recoil():
    sheet = having({"does": "bloodroot", "amount": 4})
    assert StagedFight(hero(sheet=sheet), steps=[Recoil("ada", 9)])["ada"].resolve == 3


@pytest.mark.parametrize(("condition", "dice"), [("exposed", 2), ("prone", 1)])
def test_exploiting_adds_its_die_only_against_the_exposed(condition, dice):
    fight = StagedFight(hero(sheet=having({"does": "exploit", "amount": 6})), foe())
    assert len(fight.rule(GiveCondition(("grub",), condition, 2)).use(FIST).dice) == dice


def test_a_search_takes_steps_advantage_and_supplemental_dice():
    search = Search("ada", tn=14, hindrance=-1, edge="advantage", extra=("d4",))
    skill, extra = StagedFight(hero(), steps=[search]).prompt.rolls.values()
    assert (skill.source.sizes, skill.source.twice, extra.formula) == ((10,), "higher", "1d4")
