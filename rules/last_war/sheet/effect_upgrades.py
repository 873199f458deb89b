"""Effects and boons, as they were stored before they became abilities."""

from collections import Counter

from rules.common.abilities.model import Ability, ActiveEffect, Duration
from rules.common.documents import plain, typed
from rules.engine.upgrading import Json, Upgrade
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.effect_kinds import summarize
from rules.last_war.sheet.effect_rows import EffectRow, abilities_from, effect_from
from rules.last_war.sheet.items import Item, Supply
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.origins import Background, Race
from rules.last_war.sheet.techniques import Learnable
from rules.last_war.sheet.vitals import Vitals


def _convert(stored: Json, is_used: bool = False) -> None:
    if "effects" in stored:
        rows = [typed(row, EffectRow) for row in stored.pop("effects") or ()]
        stored["abilities"] = [plain(one) for one in abilities_from(rows, is_used)]


def _of_supply(supply: Json) -> None:
    _convert(supply, any(row.get("when") == "use" for row in supply.get("effects") or ()))


def _of_learnable(entry: Json) -> None:
    _convert(entry, entry.get("action") != "passive")


def _of_feat(feat: Json) -> None:
    if "effects" in feat:
        feat["effects"] = [row for row in feat["effects"] if row.get("when", "always") != "always"]
        _convert(feat, is_used=True)


def _traits_become_abilities(sheet: Json) -> None:
    """A sheet's abilities need names of their own, so each trait is named for what it does."""
    if "effects" not in (sheet.get("nature") or {}):
        return
    sheet["abilities"], names = [], Counter[str]()
    for row in sheet["nature"].pop("effects") or ():
        (ability,) = abilities_from([typed(row, EffectRow)])
        names[name := summarize([Ability(effects=ability.effects)])[:55]] += 1
        sheet["abilities"].append(plain(ability) | {"name": name if names[name] == 1 else f"{name} ({names[name]})"})


def _active_from(boon: Json) -> ActiveEffect:
    row, turns, by = typed(boon["effect"], EffectRow), boon.get("turns", 0), boon.get("by", "")
    effects, recurs = (effect_from(row),), row.when == "turn"
    return ActiveEffect(
        boon["source"][:60],
        effects=() if recurs else effects,
        abilities=(Ability(when="round", effects=effects, when_down=True),) if recurs else (),
        lasts=Duration("rounds", turns) if turns else Duration("fight"),
        by=by,
        kept_up=bool(by),
    )


def _boons_become_active(stored: Json) -> None:
    if "boons" in stored:
        stored["active"] = [plain(_active_from(boon)) for boon in stored.pop("boons") or ()]


def _note_abilities(board: Json) -> None:
    """An older fight didn't say whether it has any, and looking for them does no harm."""
    board["has_abilities"] = True


EFFECTS_BECAME_ABILITIES = [
    Upgrade(Supply, _of_supply),
    Upgrade(Item, _convert),
    Upgrade(Race, _convert),
    Upgrade(Background, _convert),
    Upgrade(Learnable, _of_learnable),
    Upgrade(Feat, _of_feat),
    Upgrade(Sheet, _traits_become_abilities),
    Upgrade(Vitals, _boons_become_active),
    Upgrade(Fighter, _boons_become_active),
    Upgrade(LastWarBoard, _note_abilities),
]
