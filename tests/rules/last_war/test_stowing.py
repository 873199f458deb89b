import pytest

from rules.common.holdings.trade import Surroundings
from rules.engine.errors import Illegal
from rules.last_war.downtime.goods import remove_items
from rules.last_war.downtime.stowing import Stow, Unpack
from rules.last_war.presentation.career import career_statement
from tests.rules.last_war.helpers import SYSTEM, StagedFight, entry, hero

KIT = {"gear.weapon": entry("longsword"), "start.heirloom": "longsword", "vitals.strikes": {"longsword": 1}}


def stowing(goods):
    field = StagedFight(hero(sheet=KIT, belongings=("Rope", "Rope")), steps=[Stow("nobody", "weapon")])
    field.board.surroundings = Surroundings(goods={id: ("weapon", entry(id)) for id in goods})
    return field.rule(Stow("ada", "weapon"))


def tidied(field):
    return SYSTEM.tidied(field["ada"].current_sheet())


def test_lw13_what_is_stowed_counts_against_carry_and_comes_back_as_it_was():
    field = stowing(["longsword"])
    assert (tidied(field).gear.weapon, career_statement(field.board, "ada")["load"]) == (None, 3)
    field["ada"].take_sheet(tidied(field), 0)
    sheet = tidied(field.rule(Unpack("ada", "listed:Longsword")))
    assert (sheet.gear.weapon.id, sheet.start.heirloom) == ("longsword", "longsword")
    assert (sheet.vitals.strikes, career_statement(field.board, "ada")["load"]) == ({"longsword": 1}, 2)


def test_lw14_a_stowed_heirloom_is_one_until_it_is_sold():
    field = stowing(["longsword"])
    assert tidied(field).start.heirloom == "longsword"
    remove_items(field["ada"], "listed:Longsword", 1, "Sold")
    assert tidied(field).start.heirloom == ""


def test_what_could_never_be_unpacked_is_not_stowed():
    with pytest.raises(Illegal, match="isn't in the catalogue"):
        stowing([])
