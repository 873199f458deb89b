"""The brink, as every screen shows it."""

from msgspec import Struct

from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.dying import chance_of, death_roll
from rules.last_war.combat.revival import revival_chance

_WORDS = {
    "doomed": ("is at the brink", "With no Hope. Will anyone give theirs?"),
    "choosing": ("is at the brink", "Spend Hope and live, Doomed, or trust to Vitality?"),
    "testing": ("trusts to Vitality", "One die decides."),
    "spent": ("spends Hope", "Alive, at 1 Resolve, and Doomed."),
    "survived": ("holds on", "Near Death, and with Hope still."),
    "dead": ("is dead", ""),
    "reviving": ("is called back", "A friend's Hope is spent. One die decides."),
    "revived": ("draws breath", "Back, at 1 Resolve."),
}
_UNDECIDED = ("doomed", "choosing", "testing", "reviving")


class BrinkView(Struct, frozen=True):
    who: str
    name: str
    side: str
    emblem: str
    stage: str
    headline: str
    text: str
    is_undecided: bool
    die: str = ""
    tn: int = 0
    chance: float | None = None


def brink_view(board: LastWarBoard, gm: bool) -> BrinkView | None:
    fighter = board.fighters.get(board.moment.who) if board.moment else None
    if not (board.moment and fighter) or (fighter.is_hidden and not gm):
        return None
    stage, is_known = board.moment.stage, gm or fighter.is_open
    headline, text = _WORDS[stage]
    die, tn, chance = "", 0, None
    if stage == "choosing" and fighter.near_death and is_known:
        text = "Near Death, with nothing left but Hope."
    elif stage in ("choosing", "testing") and is_known:
        roll, tn = death_roll(board, fighter), board.moment.tn
        die, chance = roll.formula, chance_of(roll, tn)
    elif stage == "reviving":
        die, tn, chance = "Spirit", board.moment.tn, revival_chance(board, fighter)
    elif stage == "dead" and fighter.revivable:
        text = "The Revival Window is open. A friend's Hope could still call them back."
    who = fighter.id, fighter.name, fighter.side, fighter.emblem_for_players
    return BrinkView(*who, stage, headline, text, stage in _UNDECIDED, die, tn, chance)
