"""Foes and absent players' characters that play by themselves, one command a tick."""

from campaigns.acts.commands import commanding
from campaigns.live.chores import chore
from campaigns.models import Campaign
from encounters.sitting import ALL_FOES, Sitting


def _due(campaign: Campaign) -> list[Sitting]:
    sittings = map(Sitting, campaign.fights.filter(is_open=True, is_paused=False).select_related("head"))
    return [sitting for sitting in sittings if any(map(sitting.is_automatic, sitting.live.prompts))]


@chore
def tick(campaign_id: int) -> None:
    # Looked at first without the lock, because a command wakes every screen even if it does nothing.
    if not _due(Campaign.objects.get(pk=campaign_id)):
        return
    with commanding(campaign_id) as campaign:
        for sitting in _due(campaign):
            for prompt in sitting.live.prompts:
                if (answer := sitting.automatic_answer(prompt)) is not None:
                    sitting.live.answer(prompt.token, answer)
            sitting.commit(None)


def choices(sitting: Sitting) -> list[tuple[str, str]]:
    pieces = [piece for piece in sitting.live.board.pieces.values() if piece.is_up]
    units = dict.fromkeys(piece.unit for piece in pieces if piece.unit)
    return [
        (ALL_FOES, "All foes"),
        *[(f"unit:{unit}", f"Unit: {unit}") for unit in units],
        *[(piece.id, piece.name) for piece in pieces],
    ]
