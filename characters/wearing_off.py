"""Ending what the clock has ended on characters' sheets, in the act that moved it."""

from random import Random

from campaigns import log
from campaigns.models import Campaign
from characters import editing, roster, sheet_locks
from characters.models import Character
from characters.setups import NOWHERE, party_state
from rules.common.abilities.durations import RunOut, has_run_out
from rules.common.abilities.model import ActiveEffect
from rules.common.documents import typed, value_at
from rules.engine.live import Live


def _has_something_ending(character: Character, clock: int) -> bool:
    held = value_at(character.document, "sheet.vitals.active") or ()
    return any(has_run_out(typed(one, ActiveEffect), clock) for one in held)


def end_what_has_run_out(campaign: Campaign) -> None:
    """Whoever is in a fight keeps theirs, since its rounds take no time on the clock."""
    if not (due := [one for one in roster.living(campaign) if _has_something_ending(one, campaign.clock)]):
        return
    system, fighting = campaign.system, sheet_locks.by_piece(campaign)
    due = [one for one in due if one.piece not in fighting]
    live = Live(system.codec, NOWHERE, party_state(campaign, due, [RunOut(one.piece) for one in due]), Random())
    before = system.sheets(live.board)
    live.advance()
    log.record(campaign, live.events)
    for character, changes in editing.board_changes(due, before, system.sheets(live.board)):
        editing.write(character, changes)
