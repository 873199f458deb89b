from campaigns import memory
from evenings.recaps.attendance import arrive, attend


def test_opening_and_closing_a_page_leaves_every_campaigns_memory_alone(player, django_capture_on_commit_callbacks):
    arrive(member_id=player.member.pk, screen="home", is_here=False)
    with django_capture_on_commit_callbacks() as callbacks:
        memory.start_afresh(player.member.campaign_id)
        try:
            attend(member_id=player.member.pk)
            arrive(member_id=player.member.pk, screen="home", is_here=False)
        finally:
            memory.stop(player.member.campaign_id)
    assert callbacks == []
