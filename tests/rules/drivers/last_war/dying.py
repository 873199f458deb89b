from rules.engine.forecast_table import ForecastTable
from rules.last_war.combat.revival import Revive, close_window_if_due
from rules.last_war.gm.harm import Harm, Heal
from tests.rules.drivers.last_war.units import play, sheet_of, staged, state


def harm(case):
    given, tns = case["given"], []
    step = Harm(("actor",), given.get("damage", 0), lethal=given.get("lethal", False))
    live = staged(step, actor=sheet_of(given))

    def choose(question):
        tns.append(live.board.moment.tn)
        return {"trust": given.get("choice") == "trust"}

    play(live, case, choose)
    return state(live.board.fighters["actor"]) | {"tn": next(iter(tns), None)}


def revive(case):
    given = case["given"]
    sheet = sheet_of(given)
    sheet["vitals"] |= {"revivable": True, "revival_tried": given.get("used", False)}
    sheet["vitals"]["conditions"] = [{"name": "burning", "damage": 1}] * given.get("hazard", False)
    live = staged(Revive("donor", "actor"), actor=sheet, donor=sheet_of(given.get("donor", {})))
    dead, since = live.board.fighters["actor"], given.get("rounds_since", 0)
    dead.died_in = 1
    for round in range(1, since + 2):
        live.board.round = round
        if round <= since or given.get("turn_reached"):
            close_window_if_due(live.board, ForecastTable(live.board, live.random), dead)
    actor, donor = play(live, case).board.fighters.values()
    return state(actor) | {"success": not actor.dead, "donor_hope": donor.hope}


def gain(case):
    given = case["given"]
    gains = {name: given.get(f"add_{name}", 0) for name in ("fatigue", "piety", "corruption")}
    live = staged(Heal(("actor",), resolve=given.get("heal", 0), **gains), actor=sheet_of(given))
    actor = play(live, case).board.fighters["actor"]
    return state(actor) | {"low_resolve": actor.has_low_resolve}


PROCEDURES = {"harm": harm, "revive": revive, "gain": gain}
