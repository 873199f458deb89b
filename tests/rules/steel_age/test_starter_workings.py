"""The Workings that reach several people, or are for outside a fight, bring about each of their effects."""

import pytest

from rules.common.abilities.surroundings import DEEDS
from rules.common.documents import plain
from rules.steel_age.downtime.set_workings import SetWorking
from tests.rules.steel_age.helpers import COMPLETE, HIGH, SYSTEM, Stage, between_fights, foe, hero


class AnyDice(Stage):
    def _dull_faces(self, roll):
        return (3,) * len(roll.source.sizes) if roll.purpose.startswith("ability") else super()._dull_faces(roll)


def is_elaborate(entry):
    """The rest are tested to the point in `test_starter`."""
    plain_kinds = "condition", "cure", "modifier", "heal", "clears_fatigue", "stops_bleeding"
    return (
        any(one.on != "target" for one in entry.abilities)
        or (entry.range or 25) < 25
        or any(one.does not in plain_kinds for one in entry.used_effects)
    )


def has_befallen(one, effect, began_at):
    held = [(each.does, each.about, each.amount) for active in one.active for each in active.effects]
    return {
        "condition": effect.about in one.conditions,
        "harm": one.health < 20,
        "heal": one.health > 20,
        "push": one.at != began_at,
        "fatigue": one.now.fatigue_due >= effect.amount,
        "clears_fatigue": one.fatigue == 2 - effect.amount,
        "clears_lingering_fatigue": one.lingering_fatigue == 1 - effect.amount,
        "ends_momentum": not one.momentum,
    }.get(effect.does, (effect.does, effect.about, effect.amount) in held)


@pytest.mark.parametrize(
    "entry",
    [one for one in SYSTEM.starter_entries() if one.kind == "working" and is_elaborate(one)],
    ids=lambda entry: entry.id,
)
def test_an_elaborate_working(entry):
    ailing = {"outright.health": 30, "vitals.health": 20, "vitals.fatigue": 2, "vitals.lingering_fatigue": 1}
    edits = ailing | {"workings": [plain(entry)]}
    ada = hero("Ada", edits=edits, omen=entry.path, skills={"unseen_craft": "master"})
    people = ada, hero("Bo", (0, 4), ailing), foe("Ulf", (4, 0), ailing), foe("Orm", (3, 0), ailing)
    target = "Ulf" if entry.resist else "Bo" if entry.range != 0 else "Ada"
    if entry.is_for_fights:
        stage, begin = AnyDice(*people), {"do": "cast", "working": entry.id, "target": target}
        stage.until("segment", "Bo", opening={"Ada": begin})
        stage.until("segment", "Ada")
        stage.until("segment", "Bo", {"Ada.cast": HIGH}, closing={"Ada": COMPLETE})
        board = stage.board
    else:
        board = between_fights([SetWorking("Ada", entry.id, target)], *people[:2], dice=[HIGH]).board
        assert board.clock == (entry.minutes if entry.ritual else 0)
    for ability in entry.abilities:
        whom = {"self": "Ada", "target": target, "allies": "Bo"}.get(ability.on, "Orm")
        for effect in ability.effects:
            if effect.does in DEEDS:
                assert [one.does for one in board.deeds] == [effect.does]
            elif effect.does == "extra_action":
                assert board.triggered == {"Bo/extra_action": 1}
            else:
                assert has_befallen(board.fighters[whom], effect, next(one.at for one in people if one.id == whom))
