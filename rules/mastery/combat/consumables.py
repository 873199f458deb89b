"""Items that are used up (MA-14)."""

from rules.common.abilities.model import Effect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.consumables import UseStep
from rules.engine.errors import Illegal
from rules.engine.sight import is_lit
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.effects import CONDITIONS, is_hostile
from rules.mastery.sheet.entries import Item
from rules.mastery.sheet.gear import GEAR


def need_of(effect: Effect, fighter: Fighter) -> int:
    """How much someone lacks of what an effect mends. Any other effect is always worth 1."""
    match effect.does:
        case "heal":
            return max(0, fighter.max_health - fighter.health)
        case "cure" if effect.about in CONDITIONS:
            return int(getattr(fighter, effect.about))
        case "cure":
            return sum(one.condition == effect.about for one in fighter.active)
        case "treat" | "magan" | "mend" if not is_hostile(effect):
            return {"treat": fighter.injuries, "magan": fighter.spent, "mend": fighter.wear}[effect.does]
    return 1


def _thrown_feet(item: Item) -> int | None:
    """How far away an enemy can be, if the item is for use against one."""
    aimed = [one for one in item.abilities if one.when == "use" and one.on in ("target", "area")]
    hostile = [one for one in aimed if any(is_hostile(effect) and not effect.on_self for effect in one.effects)]
    if any(effect.does in ("heal", "cure") for effect in item.effects if not effect.on_self):
        return None
    return max((one.range or one.size for one in hostile), default=None)


def _reading_objection(board: MasteryBoard, me: Fighter) -> str | None:
    """MA-50."""
    if me.is_blind:
        return "The Blinded can't read a scroll."
    is_dark = board.lighting.is_dark and not me.sees_in_dark and not is_lit(board.grid, board.lights, me.at)
    return "It is too dark to read." if is_dark else None


class UseThing(UseStep[MasteryBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "MA-14"

    @classmethod
    def need(cls, entry: Item, fighter: Fighter) -> int:
        return sum(need_of(effect, fighter) for effect in entry.effects)

    @classmethod
    def subjects(cls, board: MasteryBoard, me: Fighter, item: Item) -> list[Fighter]:
        """Those on whom it could be used."""
        if (feet := _thrown_feet(item)) is None:
            is_for_others = any(one.when == "use" and one.on == "target" for one in item.abilities)
            return cls.within_reach(board, me) if is_for_others else [me]
        return [enemy for enemy in board.hostiles(me) if abilities_of(board).is_within(board, me, enemy, feet)]

    def _target(self, board: MasteryBoard, me: Fighter, entry: Item) -> Fighter:
        if _thrown_feet(entry) is None:
            return super()._target(board, me, entry)
        if target := next((one for one in self.subjects(board, me, entry) if one.id == self.on), None):
            return target
        raise Illegal(f"{entry.name} takes an enemy within its reach.")

    def target_of(self, board: MasteryBoard) -> str:
        target, me = super().target_of(board), board.fighters[self.who]
        if self._held(me)[1].scroll and (why := _reading_objection(board, me)):
            raise Illegal(why)
        return target


def use_quick_item(me: Fighter, id: str, target: str) -> UseThing | None:
    """The use of the quick item with this id, if it is one that is used up."""
    key = next((thing.key for slot, thing in GEAR.in_use(me.sheet) if (slot.id, thing.entry_id) == ("quick", id)), "")
    return UseThing(me.id, key, target or me.id) if key in GEAR.consumables(me.sheet) else None
