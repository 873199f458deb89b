"""The GM's tools that every system has. A system lists them after its own."""

from rules.common.orders import Order
from rules.common.refereeing.arrivals import CallWave, End, Remove
from rules.common.refereeing.field_rulings import (
    Place,
    PlayByHand,
    SetVisibility,
    ShowOdds,
    SkipTurn,
    ToggleDoor,
    Unmask,
)
from rules.common.refereeing.giving_up import Flee, TakeUpArms, Yield
from rules.common.refereeing.sheet_edits import SetFigure
from rules.common.refereeing.strikes import DamageFortification, StrikeFortification

SET_FIGURE = Order("Set a figure", SetFigure, "Just the figure, with nothing that would follow from it.")
MOVE = Order("Move someone", Place, without=("facing",))
MOVE_OR_TURN = Order("Move or turn someone", Place)
SKIP_TURN = Order("Skip someone's turn", SkipTurn, on_token="Skip their turn", only_for=lambda one: one.is_up)
STAGING = [
    Order("Yield", Yield, "They count as beaten, and stay to be talked to.", on_token="Yield"),
    Order("Flee", Flee, "They count as beaten, and leave with all that they carry.", on_token="Flee"),
    Order("Take up arms again", TakeUpArms, "For a foe who has yielded or fled.", on_token="Take up arms again"),
    Order("Open or shut a door", ToggleDoor),
    Order("Call in a wave", CallWave),
    Order("Strike a wall or gate", StrikeFortification, "With their weapon, as their action."),
    Order("Damage a wall or gate", DamageFortification, "For a ram, fire or a spell, which can harm the massive."),
    Order("Hide, reveal or disguise", SetVisibility, on_token="Hide or reveal"),
    Order("Play a hidden foe by hand", PlayByHand, "Players see only that the table is waiting for the GM."),
    Order("Unmask", Unmask, "Players learn its true name and emblem.", on_token="Unmask"),
    Order("Show players the odds", ShowOdds, "They can work out a foe's stats from them."),
    Order("Remove someone", Remove, "They leave the board and the order of play.", on_token="Remove"),
]
END = Order("End the fight", End)
USUAL_RULINGS = [SET_FIGURE, MOVE, SKIP_TURN, *STAGING, END]
