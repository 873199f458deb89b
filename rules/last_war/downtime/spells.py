"""Techniques, spells and supplies between fights, where everyone is at hand (LW-32 to LW-38)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.fields import Choices
from rules.common.orders import STRANGER, Order, Several, Who, recipients
from rules.common.wording import capitalized
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.attacks import perform_feat
from rules.last_war.combat.board import BoardStep, FighterStep, LastWarBoard
from rules.last_war.combat.feats import MAX_DICE_BOUGHT, Feat, Usable, extra_dice, feat_of, usables_of, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import refresh_board, stop_sustaining, sustained_by
from rules.last_war.combat.remedies import is_remedy, need_for
from rules.last_war.combat.targeting import fighters_in_area
from rules.last_war.combat.upkeep import end_turn, start_turn
from rules.last_war.presentation import odds
from rules.last_war.sheet.dice_ladder import Tier
from rules.last_war.sheet.items import Weapon
from rules.last_war.sheet.techniques import Spell

Recipient = Annotated[str, Meta(title="On", extra={"source": "recipient"})]
DiceBought = Annotated[int, Meta(title="Extra channel dice", ge=0, le=MAX_DICE_BOUGHT, description="Each costs Mana.")]
_SOURCES = {"text": "A text", "mentor": "A mentor", "permission": "The GM's permission", "none": "Nothing"}


def _legal_feat(board: LastWarBoard, me: Fighter, ability: Usable | None, tier: int | None, buy: int) -> Feat:
    if ability is None:
        raise Illegal(f"{me.name} has no such thing to use.")
    if me.is_helpless:
        raise Illegal(f"{me.name} is in no state to use {ability.name}.")
    if why_not := use_objection(me, ability, tier or 0, extra_dice(board, buy)):
        raise Illegal(why_not)
    return feat_of(me, ability, tier or 0, extra_dice(board, buy))


def _neediest(board: LastWarBoard, me: Fighter, feat: Feat) -> Fighter:
    """Who needs the feat most. A supply goes to its owner if they need it, and so does a feat that nobody needs."""
    if not feat.reach or (feat.kind == "supply" and need_for(feat, me)):
        return me
    return max([me, *board.fighters.values()], key=lambda other: need_for(feat, other))


def _targets(board: LastWarBoard, me: Fighter, feat: Feat, on: str) -> list[Fighter]:
    board.add_all_companions()
    target = board.fighters.get(on)
    if feat.targets == "enemy":
        return [target] if target and target is not me else []
    if on == STRANGER:
        if not feat.reach:
            raise Illegal(f"{feat.name} can't be aimed at a stranger.")
        return []
    if target and target.dead:
        raise Illegal(f"{target.name} is dead.")
    if target and target is not me and not (feat.reach or feat.area):
        raise Illegal(f"{feat.name} works only on its user.")
    reached = fighters_in_area(board, me, feat, target or _neediest(board, me, feat))
    if is_remedy(feat) and not any(need_for(feat, other) for other in reached):
        raise Illegal(f"{feat.name} wouldn't help {target.name if target else 'anyone that it can reach'}.")
    return reached


def _describe_use(board: LastWarBoard, me: Fighter, feat: Feat, on: str) -> str:
    targets = _targets(board, me, feat, on)
    target = next(iter(targets), me)
    parts = [
        odds.feat_summary(board, me, feat),
        odds.of_feat(board, me, feat, target),
        odds.of_recoil(board, me, feat),
    ]
    told = ". ".join(capitalized(part) for part in parts if part) or "It needs no roll"
    return f"{told}. On {', '.join(other.name for other in targets)}." if targets else f"{told}."


def _first_answerer(targets: list[Fighter]) -> str:
    return targets[0].answerer if targets else ""


class UseAbility(FighterStep, frozen=True, tag="use"):
    who: Who
    what: Annotated[str, Meta(extra={"source": "usable"})]
    on: Recipient = ""
    tier: Annotated[Tier | None, Meta(title="A spell's tier", description="Leave it empty for its base tier.")] = None
    buy: DiceBought = 0

    def _feat(self, board: LastWarBoard, me: Fighter) -> Feat:
        return _legal_feat(board, me, usables_of(me).get(self.what), self.tier, self.buy)

    def target_of(self, board: LastWarBoard) -> str:
        return _first_answerer(_targets(board, me := board.fighters[self.who], self._feat(board, me), self.on))

    def outlook(self, board: LastWarBoard) -> str:
        return _describe_use(board, me := board.fighters[self.who], self._feat(board, me), self.on)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        feat = self._feat(board, fighter)
        perform_feat(board, table, fighter, feat, [target.id for target in _targets(board, fighter, feat, self.on)])


class CastUnlearned(FighterStep, frozen=True, tag="cast_unlearned"):
    """Casts a spell that the character hasn't learned (LW-38)."""

    who: Who
    spell: Spell
    source: Annotated[
        Literal["text", "mentor", "permission", "none"], Meta(title="Working from", extra={"choices": _SOURCES})
    ] = "text"
    on: Recipient = ""
    tier: Annotated[Tier | None, Meta(description="Leave it empty for its base tier.")] = None
    buy: DiceBought = 0

    def _feat(self, board: LastWarBoard, me: Fighter) -> Feat:
        if self.source == "none":
            raise Illegal("An unlearned spell needs a text, a mentor or the GM's permission.")
        return _legal_feat(board, me, self.spell, self.tier, self.buy)

    def target_of(self, board: LastWarBoard) -> str:
        return _first_answerer(_targets(board, me := board.fighters[self.who], self._feat(board, me), self.on))

    def outlook(self, board: LastWarBoard) -> str:
        return _describe_use(board, me := board.fighters[self.who], self._feat(board, me), self.on)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        feat = self._feat(board, fighter)
        text = "{who} tries an unlearned spell, working from {source}."
        table.tell("LW-38", text, who=fighter, source=_SOURCES[self.source][0].lower() + _SOURCES[self.source][1:])
        perform_feat(board, table, fighter, feat, [target.id for target in _targets(board, fighter, feat, self.on)])


class EndSpell(FighterStep, frozen=True, tag="end_spell"):
    who: Who
    what: Annotated[str, Meta(title="Spell or hold", extra={"source": "kept_up"})]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        board.add_all_companions()
        if self.what not in sustained_by(board, fighter):
            raise Illegal(f"{fighter.name} isn't keeping that up.")
        stop_sustaining(board, table, fighter, self.what)


class PassTurns(BoardStep, frozen=True, tag="pass_turns"):
    """Lets turns go by between fights, for upkeep and for damage from Conditions (LW-37, LW-41)."""

    whom: Several
    turns: Annotated[int, Meta(ge=1, le=30)] = 1

    def run(self, board: LastWarBoard, table: Table) -> None:
        table.tell("LW-37", "A turn passes." if self.turns == 1 else "{turns} turns pass.", turns=self.turns)
        board.add_all_companions()
        units = [fighter.id for fighter in board.fighters.values() if fighter.answerer in self.whom]
        table.then(*[StartIdleTurn(id) for _ in range(self.turns) for id in units])


class StartIdleTurn(FighterStep, frozen=True, tag="open_idle_turn"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        board.triggered = {}
        start_turn(board, table, fighter)
        table.then(EndIdleTurn(fighter.id))


class EndIdleTurn(FighterStep, frozen=True, tag="shut_idle_turn"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        end_turn(board, table, fighter)
        refresh_board(board, table)


PROCEDURES = [
    Order("Cast or use", UseAbility, "A spell, a Technique or a supply.", on_sheet=True, in_peace_only=True),
    Order("Cast an unlearned spell", CastUnlearned, "Below 0, it recoils.", on_sheet=True, in_peace_only=True),
    Order("End a spell or hold", EndSpell, on_sheet=True, in_peace_only=True),
    Order(
        "Let turns pass",
        PassTurns,
        "Spells are paid for, Conditions do their harm, and what is timed runs down.",
        for_party="Let turns pass",
        in_peace_only=True,
    ),
]


def picks(board: LastWarBoard, who: str) -> dict[str, Choices]:
    me, at_hand = board.fighters.get(who), [(other.id, other.name) for other in board.fighters.values()]
    for id, (handler, key) in board.absent_companions().items():
        at_hand.append((id, f"{handler.sheet.companions[key].name} (with {handler.name})"))
    if me is None:
        return {"recipient": recipients(at_hand), "usable": [], "kept_up": []}
    usable = [(key, other.name) for key, other in usables_of(me).items() if not isinstance(other, Weapon)]
    kept_up = [(name, name) for name in sustained_by(board, me)]
    return {"recipient": recipients(at_hand), "usable": usable, "kept_up": kept_up}
