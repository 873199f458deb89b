"""What things cost in AP (MA-13, MA-14)."""

from collections.abc import Iterable

from rules.mastery.sheet.model import AP_A_ROUND

_BY_COST = {
    0: "drop trial lore quick_item grip",
    1: "move attack defend use draw stow unstrap catch pick_up toss door mount dismount direct calm fall stand skill "
    "ability light extinguish turn span pick force",
    2: "retrieve scroll triage covering_fire maneuver known_maneuver",
    6: "tinderbox",
}
COSTS = {action: cost for cost, actions in _BY_COST.items() for action in actions.split()}


def cost_of(actions: Iterable[str]) -> int:
    return sum(COSTS[action] for action in actions)


def rounds_for(ap: int) -> int:
    return -(-ap // AP_A_ROUND)
