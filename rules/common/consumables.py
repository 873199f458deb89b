"""Using up a thing on oneself or a friend: as a turn's choice, or as a procedure between fights."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from rules.common.abilities.using import apply_entry
from rules.common.battlefield import C, F
from rules.common.fighter_step import AboutOne
from rules.common.gear import SystemGear
from rules.common.orders import Order, Who
from rules.engine.errors import Illegal
from rules.engine.menu import Choice, Fragment, Option
from rules.engine.steps import Table


class UseStep(AboutOne[F, C], frozen=True):
    """Each system subclasses this under the tag "use_thing", and says who has need of an entry."""

    who: Who
    thing: Annotated[str, Meta(title="What", extra={"source": "consumable"})]
    on: Annotated[str, Meta(title="On", extra={"source": "user_or_friend"})] = ""
    """Empty for the user if they need it, and else for whoever needs it most."""

    gear: ClassVar[SystemGear[Any]]
    rule: ClassVar[str] = ""

    @classmethod
    def need(cls, entry: Any, fighter: C) -> int:
        """How much someone lacks of what an entry mends. It is never used on someone with 0."""
        raise NotImplementedError

    def finish(self, board: F, table: Table, entry: Any, target: C, /) -> None:
        """Brings about the entry's abilities, once the use has been told."""
        apply_entry(board, table, board.fighters[self.who], entry, [target])

    @classmethod
    def why_useless(cls, entry: Any, fighter: C) -> str:
        return f"{entry.name} wouldn't help {fighter.name}, so it would be wasted."

    @classmethod
    def can_reach(cls, board: F, me: C, other: C) -> bool:
        return other is me or not board.round or board.can_touch(me, other)

    @classmethod
    def order(cls) -> Order:
        return Order("Use", cls, "This uses up one of them.", on_sheet=True, in_peace_only=True)

    @classmethod
    def options(cls, board: F, me: C, sets: Fragment, cost: str, for_friend: str | None = "") -> Iterator[Option]:
        """A turn's choices, which add `thing` and `target` to `sets`. With no `for_friend` cost, none is helped."""
        if not (me.sheet.things and (held := cls.gear.consumables(me.sheet))):
            return
        near, idle = [me] if for_friend is None else cls.within_reach(board, me), []
        for key, (thing, entry) in held.items():
            whom = [
                Option(one.name, {"target": one.id}, "" if one is me else for_friend or "", piece=one.id)
                for one in near
                if cls.need(entry, one)
            ]
            if whom:
                hint = " · ".join([cost, entry.summary, f"{thing.count} left"])
                yield Option(f"Use {thing.name}", sets | {"thing": key}, hint, then=Choice("On", whom))
            else:
                idle.append(thing.name)
        # One line for all that nobody needs, so that a full pack doesn't crowd a phone's screen.
        if idle:
            label = f"Use {idle[0]}" + (f" or {len(idle) - 1} more" if idle[1:] else "")
            yield Option(label, sets | {"thing": ""}, objection="It wouldn't help anyone in reach.")

    @classmethod
    def within_reach(cls, board: F, me: C) -> list[C]:
        """The user, and then the friends that they could use something on."""
        friends = [one for one in board.fighters.values() if one.side == me.side and one is not me]
        return [me, *[one for one in friends if not (one.is_dead or one.has_fled) and cls.can_reach(board, me, one)]]

    def objection(self, board: F) -> str | None:
        try:
            self.target_of(board)
        except Illegal as refusal:
            return str(refusal)
        return None

    def target_of(self, board: F) -> str:
        me = board.fighters[self.who]
        entry = self._held(me)[1]
        if not self.need(entry, target := self._target(board, me, entry)):
            raise Illegal(self.why_useless(entry, target))
        return str(target.id)

    def apply(self, board: F, table: Table, me: C) -> None:
        name, entry = self._held(me)
        target = self._target(board, me, entry)
        me.sheet = self.gear.used_up(me.sheet, self.thing, at_hand=bool(board.round))
        text = "{who} uses {what}." if target is me else "{who} uses {what} on {whom}."
        table.tell(self.rule, text, tone="good", who=me, whom=target, what=name)
        self.finish(board, table, entry, target)

    def _target(self, board: F, me: C, entry: Any) -> C:
        near = self.within_reach(board, me)
        if not self.on:
            return me if self.need(entry, me) else max(near, key=lambda one: self.need(entry, one))
        if target := next((one for one in near if one.id == self.on), None):
            return target
        raise Illegal("Choose a living ally within reach.")

    def _held(self, me: C) -> tuple[str, Any]:
        if not me.is_up:
            raise Illegal(f"{me.name} is in no state to use anything.")
        if not (held := self.gear.consumables(me.sheet).get(self.thing)):
            raise Illegal(f"{me.name} has none of that left.")
        return held[0].name, held[1]
