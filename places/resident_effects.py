"""The conditions of a place's foes and allies, which the clock ends whether or not the party is there."""

from typing import Any

from campaigns.models import Campaign
from characters.setups import NOWHERE, setup_for
from rules.common import alone
from rules.common.abilities.durations import RunOut
from rules.common.abilities.model import ActiveEffect
from rules.common.documents import changed, typed, value_at
from rules.common.scene import Status
from rules.common.setup import Document, Entrant

_ACTIVE = "vitals.active"


def _is_brief(active: Any) -> bool:
    return typed(active, ActiveEffect).lasts.ends in ("rounds", "fight")


def stamped(sheet: Document, clock: int) -> Document:
    """What was given for some rounds waits for a fight, but like a character's doesn't outlast the minute."""
    held = [{"until": clock + 1} | one if _is_brief(one) else one for one in value_at(sheet, _ACTIVE) or ()]
    return changed(sheet, {_ACTIVE: held}) if held else sheet


def sheet_now(campaign: Campaign, resident: Entrant) -> Document:
    """Without what has run out. That is worked out and not stored, so taking the time back brings it back."""
    if not any(0 < one.get("until", 0) <= campaign.clock for one in value_at(resident.sheet, _ACTIVE) or ()):
        return resident.sheet

    def work_out() -> Document:
        setup = setup_for(campaign, NOWHERE, [resident])
        return alone.after_step(campaign.system, setup, resident, RunOut(resident.id))[0]

    return campaign.memory.latest(("run out", resident.id), (resident.sheet, campaign.clock), work_out)


def status_of(campaign: Campaign, resident: Entrant, gm: bool) -> Status:
    switches, clock = tuple(campaign.switches), campaign.clock
    source = resident.sheet, resident.side, resident.shows, switches, clock
    return campaign.memory.latest(
        ("resident's status", resident.id, gm),
        source,
        lambda: alone.status_for(campaign.system, resident, switches, clock, gm),
    )


def _glyphs(campaign: Campaign, resident: Entrant) -> set[str]:
    """The systems name their conditions differently, and like ones share a glyph."""
    if not value_at(resident.sheet, "vitals.conditions"):
        return set()
    return {badge.glyph for badge in status_of(campaign, resident, gm=True).badges}


def is_asleep(campaign: Campaign, resident: Entrant) -> bool:
    return "sleep" in _glyphs(campaign, resident)


def is_senseless(campaign: Campaign, resident: Entrant) -> bool:
    """Whether it is asleep, blind or the like, and so notices nobody."""
    return not _glyphs(campaign, resident).isdisjoint(("sleep", "eye", "unaware"))
