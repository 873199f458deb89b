"""Kinds of effect on light, sight, doors and traps, which a system can add to its own."""

from typing import Any

from msgspec.structs import replace

from rules.common.abilities.kinds import Kind
from rules.common.abilities.model import Effect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.battlefield import FEET, Battlefield
from rules.common.combat import Combatant
from rules.common.deeds import Deed
from rules.common.refereeing.field_rulings import ToggleDoor
from rules.common.setup import WAITING
from rules.engine.steps import Table


def _deed(title: str, what: str) -> Kind:
    return Kind(
        title, amount="Feet", phrases=(f"{what} within {{amount}} feet", f"{what} within {{amount}} feet of {{whom}}")
    )


DEEDS = {
    "finds": _deed("Find what is hidden", "finds the secret doors, traps and hidden things"),
    "opens": _deed("Open a fastened door", "opens the nearest fastened door"),
    "disarms": _deed("Disarm known traps", "disarms the known traps"),
    "senses": _deed("Sense creatures", "senses the creatures"),
}
SENSES = {
    "light": Kind(
        "Shed light",
        amount="Feet",
        has_duration=True,
        stays=True,
        phrases=("sheds light for {amount} feet", "makes {whom} shed light for {amount} feet"),
    ),
    "night_sight": Kind(
        "See in the dark", has_duration=True, stays=True, phrases=("sees in the dark", "lets {whom} see in the dark")
    ),
}


def deed_of(effect: Effect, around: str, name: str) -> Deed:
    return Deed(effect.does, max(1, effect.amount // FEET), around, name)


def do_deed(board: Battlefield[Any], table: Table, around: Combatant, effect: Effect, name: str) -> None:
    deed, rule = deed_of(effect, around.id, name), abilities_of(board).rule
    if not board.is_a_fight:
        board.deeds += (deed,)
    elif around.side == "party":
        # What foes learn is the GM's to know already, and mustn't count as found by the party.
        table.tell(rule, "{what}", tone="good", what=deed.in_words(_carry_out(board, table, around, deed)))


def _carry_out(board: Battlefield[Any], table: Table, around: Combatant, deed: Deed) -> list[str]:
    obstacles, at = board.obstacles, around.at
    if deed.does == "senses":
        waiting = [one.at for one in board.reserves if one.wave == WAITING and one.side == "foes"]
        return deed.sensed(at, [*[one.at for one in board.up_on("foes")], *waiting])
    doors, traps = deed.doors(board.grid, obstacles, at), deed.traps(board.grid, obstacles, at)
    ids, names = tuple(one.id for one in traps), [one.in_a_sentence for one in traps]
    if deed.does == "opens":
        table.then(*map(ToggleDoor, doors))
        return ["a door" for _ in doors]
    if deed.does == "disarms":
        left = tuple(one for one in obstacles.traps if one not in traps)
        board.obstacles = replace(obstacles, traps=left, spent=obstacles.spent + ids)
        return names
    for id in doors:
        if obstacles.doors[id].fastening:
            obstacles = replace(obstacles, doors=obstacles.doors | {id: replace(obstacles.doors[id], is_secret=False)})
        else:
            obstacles = obstacles.without_door(id)
    board.obstacles = replace(obstacles, found=obstacles.found + ids)
    return [*["a secret door" for _ in doors], *names]
