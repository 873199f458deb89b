"""The rarer Actions that anyone can take, which a turn offers under one heading (LW-79 to LW-83)."""

from collections.abc import Iterator
from functools import cache

from rules.common.battlefield import FEET, feet_between
from rules.common.holdings.structures import withstands
from rules.common.moving.doors import doors_in_reach
from rules.engine.menu import Choice, Option
from rules.engine.odds import percent
from rules.engine.steps import Step
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.bracing import BraceDoor, bracing_objection, force_check, rival_at
from rules.last_war.combat.concealment import Hide, Seek, hiding_objection, hiding_odds, seeking_odds
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.object_damage import Reinforce, reinforcing_objection
from rules.last_war.combat.rolls import DEFAULT_TN, chance_to_win, skill_check
from rules.last_war.combat.targeting import in_reach, path_into_reach
from rules.last_war.combat.wrestling import CONTESTS, SLOT_NAMES, sunder_feat, sunder_objection, wrestling_objection
from rules.last_war.presentation import odds

_EFFECTS = {
    "hold": "Restrained while you stay beside them",
    "push": "10 ft straight back",
    "trip": "Prone",
    "disarm": "Picking it up takes their Action",
}


def special_feat(me: Fighter, move: str, slot: str) -> Feat | None:
    return sunder_feat(me, slot) if move == "sunder" else CONTESTS.get(move)


def special_step(me: Fighter, move: str, target: str) -> Step[LastWarBoard]:
    """For a move that is no feat."""
    if move in ("hide", "seek"):
        return Hide(me.id) if move == "hide" else Seek(me.id)
    return BraceDoor(me.id, target) if move == "brace" else Reinforce(me.id, target)


def _seeking_objection(board: LastWarBoard, me: Fighter) -> str | None:
    """The party can always look, or the offer would tell them that someone is hidden."""
    if me.side == "foes" and not board.concealed:
        return "Nobody is hiding."
    return f"{me.name} is Blinded." if me.has("blinded") else None


def special_objection(board: LastWarBoard, me: Fighter, move: str, target: str, slot: str) -> str | None:
    if move in ("hide", "seek"):
        return hiding_objection(board, me) if move == "hide" else _seeking_objection(board, me)
    if move in ("brace", "reinforce"):
        return bracing_objection(board, me, target) if move == "brace" else reinforcing_objection(board, me, target)
    if move != "sunder" and move not in CONTESTS:
        return "There is no such move."
    if not (enemy := next((one for one in board.hostiles(me) if one.id == target), None)):
        return "That only works on an enemy."
    if path_into_reach(board, me, enemy, FEET) is None:
        return f"{enemy.name} is out of reach."
    return sunder_objection(me, slot, enemy) if move == "sunder" else wrestling_objection(me, move, enemy)


def special_options(board: LastWarBoard, me: Fighter) -> Iterator[Option]:
    """Only those that can be taken now."""
    yield from _against_enemies(board, me)
    if not hiding_objection(board, me):
        yield Option("Hide", {"what": "hide"}, "Maneuver against Perception", odds=hiding_odds(board, me))
    if not _seeking_objection(board, me):
        yield Option(
            "Look for the hidden", {"what": "seek"}, "Perception against Maneuver", odds=seeking_odds(board, me)
        )
    for door in doors_in_reach(board, me):
        if not bracing_objection(board, me, door.id):
            hint, sets = f"TN {me.sheet.affinities.might} to force", {"what": "brace", "target": door.id}
            yield Option("Brace the door", sets, hint, odds=_bracing_odds(board, me, door.id))
    for id, thing in board.objects.items():
        if not reinforcing_objection(board, me, id):
            limit, chance = withstands(thing.component), skill_check(me, "crafting", board.switches).chance(DEFAULT_TN)
            hint, sets = (
                f"Crafting: it withstands {limit + thing.material}, up from {limit}",
                {"what": "reinforce", "target": id},
            )
            yield Option(f"Reinforce {thing.component.name}", sets, hint, odds=f"{percent(chance)} to pass")


def _bracing_odds(board: LastWarBoard, me: Fighter, door: str) -> str:
    if not (rival := rival_at(board, me, door)):
        return "No roll"
    ours = force_check(board, me, contested=True)
    if not board.may_see_odds(me, rival):
        return f"{ours.formula} against {rival.name}"
    return f"{percent(chance_to_win(ours, force_check(board, rival, contested=True)))} to win"


def _against_enemies(board: LastWarBoard, me: Fighter) -> Iterator[Option]:
    nearest = sorted(board.hostiles(me), key=lambda enemy: feet_between(me, enemy))
    enemies = [enemy for enemy in nearest if path_into_reach(board, me, enemy, FEET) is not None]
    if not enemies:
        return
    hints = {enemy.id: "" if in_reach(board, me, enemy, FEET) else "moves first" for enemy in enemies}
    for move, feat in CONTESTS.items():
        chances = cache(odds.against_any(board, me, feat))
        targets = [
            Option(
                one.name,
                {"target": one.id},
                hints[one.id],
                piece=one.id,
                odds=chances(odds.known_defense(board, me, feat, one)),
            )
            for one in enemies
            if not wrestling_objection(me, move, one)
        ]
        if targets:
            hint = f"{feat.skill.title()} · {_EFFECTS[move]}"
            yield Option(feat.name, {"what": move}, hint, then=Choice("Target", targets))
    targets = []
    for one in enemies:
        if slots := [slot for slot in SLOT_NAMES if not sunder_objection(me, slot, one)]:
            items = Choice("Item", [Option(SLOT_NAMES[slot], {"slot": slot}) for slot in slots])
            chance = odds.of_sunder(board, me, sunder_feat(me, slots[0]), one)
            targets.append(Option(one.name, {"target": one.id}, hints[one.id], piece=one.id, then=items, odds=chance))
    if targets:
        yield Option(
            "Sunder", {"what": "sunder"}, "A critical puts a strike on an item", then=Choice("Target", targets)
        )
