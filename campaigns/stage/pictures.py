"""The pictures of what is on the stage, which players and the big screen can fetch only while it shows them."""

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.models import Member, Picture
from campaigns.stage import showing


def is_on_stage(member: Member, picture: Picture) -> bool:
    top = showing.on_top(member.campaign)
    return top is not None and picture.get_absolute_url() in top.kind.draw(member, top.key)


def for_big_screen(onlooker: Member, markup: SafeString) -> SafeString:
    """With addresses that need its link, and no sign-in."""
    campaign = onlooker.campaign
    signed_in = reverse("picture", args=[campaign.pk, "key"]).removesuffix("key/")
    by_link = reverse("stage-picture", args=[campaign.screen_token or "revoked", "key"]).removesuffix("key/")
    return SafeString(markup.replace(f'src="{signed_in}', f'src="{by_link}'))
