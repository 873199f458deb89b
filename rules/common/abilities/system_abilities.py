"""The base of `System.abilities`."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple

from rules.common.abilities.kinds import KINDS, Kind
from rules.common.abilities.model import Duration, Effect, Save
from rules.common.abilities.modifiers import modifiers_of
from rules.common.battlefield import FEET, Battlefield, C, F, feet_between
from rules.common.checking.system_checks import checks_of
from rules.common.stunts.system_stunts import stunts_of
from rules.engine.errors import Illegal
from rules.engine.rolls import add_up
from rules.engine.steps import Step, Table

_BY_BOARD: dict[type[Battlefield[Any]], "SystemAbilities[Any, Any]"] = {}


class Origin(NamedTuple):
    """The ability that an effect is from, by name, and the id of whoever used it, if anyone did."""

    name: str
    by: str = ""
    procedure: Any = None
    """What a system knows of the spell or blow that brought it about, when it applies the effect at once."""


class SystemAbilities(Generic[F, C]):
    """What abilities can do in one system, and how it carries that out. Every member has a default."""

    rule: ClassVar[str] = ""
    """The ruling that says how abilities fit this game."""
    kinds: ClassVar[Mapping[str, Kind]] = {key: KINDS[key] for key in ("harm", "push", "summon", "form", "remind")}
    modifiers: ClassVar[Mapping[str, str]] = {}
    """What a modifier can be about. This, `rolls` and `harm_types` are names by key."""
    rolls: ClassVar[Mapping[str, str]] = {}
    """What a reroll can be about."""
    harm_types: ClassVar[Mapping[str, str]] = {}
    damage_types: ClassVar[Mapping[str, str]] = {}
    """Those of `harm_types` that can stop an ability. A system that has any calls `stopping.after_damage`."""
    conditions: ClassVar[Mapping[str, str]] = {}
    """Its own. Each name follows "is"."""
    used_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of entry, besides consumables, whose abilities "on use" it brings about."""

    figure_modifiers: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each figure that can be set outright, what the modifiers that add to it are about."""

    counts_turns: ClassVar[bool] = False
    """Whether a fighter's round is their own turn. The system then calls `durations.begin_turn` and `end_turn`."""

    def keeps_time(self, lasts: Duration) -> bool:
        """Whether `give_condition` sees to this duration itself."""
        return False

    def added_to_figure(self, fighter: C, figure: str) -> int:
        """For a stat block. Of the fighter, it may read only `sheet` and `active`."""
        return sum(add_up(modifiers_of(fighter, about)) for about in self.figure_modifiers.get(figure, ()))

    def health(self, fighter: C) -> tuple[int, int]:
        """What is left, and the most that there can be."""
        now = fighter.vitality or 0
        return now, max(now, fighter.entered_with or 0, 1)

    def harm(self, board: F, table: Table, target: C, amount: int, harm_type: str, origin: Origin) -> None:
        """With all that follows from a wound. The amount, which is at least 1, has been told."""
        checks = checks_of(board)
        table.then(checks.harm_step(target.id, min(amount, checks.most_harm), origin.name))

    def heal(self, board: F, table: Table, target: C, amount: int, origin: Origin) -> None:
        """Changes the figures, for someone who isn't dead. The caller tells of it."""
        raise NotImplementedError

    def has_condition(self, fighter: C, condition: str) -> bool:
        return False

    def give_condition(self, board: F, table: Table, target: C, effect: Effect, origin: Origin) -> None:
        """Gives `effect.about` at once, and tells of it. Unless `effect.lasts` ends "now", it mustn't end by itself."""
        table.then(stunts_of(board).condition_step(target.id, effect.about))

    def end_condition(self, board: F, table: Table, target: C, condition: str) -> None:
        """Ends one that they have, and tells of it."""
        raise NotImplementedError

    def save_step(self, board: F, target: C, save: Save, origin: Origin) -> Step[F] | None:
        """It leaves in the board's `passed` whether they resisted. None if they can't try."""
        checks = checks_of(board)
        try:
            checks.check_chance(board, target.id, save.skill, save.difficulty)
        except Illegal:
            return None
        return checks.check_step(target.id, save.skill, save.difficulty)

    def save_chance(self, board: F, target: C, save: Save) -> float:
        try:
            return checks_of(board).check_chance(board, target.id, save.skill, save.difficulty)
        except Illegal:
            return 0

    def extra_action(self, board: F, table: Table, fighter: C, origin: Origin) -> None:
        """For someone who is up, in a fight. The caller tells of it."""
        raise NotImplementedError

    def apply_own(self, board: F, table: Table, target: C, effect: Effect, origin: Origin) -> None:
        """An effect of one of its own kinds that happens once. Any dice are in its amount."""
        raise NotImplementedError

    def after_effects_change(self, board: F, fighter: C) -> None:
        """Called when what is `active` on a fighter has changed, for a board that remembers what follows from it."""

    def can_react(self, board: F, fighter: C) -> bool:
        """For someone who is up. The shared rules allow one reaction by ability in a round."""
        return True

    def is_within(self, board: F, user: C, other: C, feet: int) -> bool:
        """With 0 feet, whether they can touch."""
        if other is user or board.can_touch(user, other):
            return True
        return feet > FEET and feet_between(user, other) <= feet and board.can_see(user, other)

    def attack_worth(self, board: F, fighter: C) -> float:
        """About how much harm their plain attack does in a turn. Tactics weigh an ability against it."""
        return 2

    def harm_worth(self, board: F, target: C, amount: float, harm_type: str) -> float:
        """About how much of an amount gets through. It mustn't read figures that the other side can't know."""
        return amount

    def worth_of_own(self, board: F, target: C, effect: Effect) -> float:
        """How much an effect of its own kinds matters to its target, as a share of an attack."""
        return 0.5


def register(board_type: type[F], abilities: SystemAbilities[F, Any]) -> None:
    _BY_BOARD[board_type] = abilities


def abilities_of(board: Battlefield[Any]) -> SystemAbilities[Any, Any]:
    """For a shared step, which knows only its board."""
    kind = type(board)
    return _BY_BOARD.get(kind) or next(_BY_BOARD[base] for base in kind.__mro__ if base in _BY_BOARD)
