from typing import Any

from django.dispatch import receiver

from campaigns.membership import unseated
from campaigns.models import Member


@receiver(unseated)
def hand_characters_to_the_gm(member: Member, **kwargs: Any) -> None:
    member.characters.update(player=None)
