"""A scene with those who yielded in a fight, offered on its last screen."""

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.members.access import WRITE, for_gms
from campaigns.models import Member
from campaigns.stage.views import follow
from evenings.scenes import making, playing
from play.fights import acts, summary
from play.fights.lookup import look_at_fight
from play.models import Fight
from rules.engine.errors import Stale


@for_gms(WRITE)
def talk(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """The scene is made once, so that what the GM adds is there the next time."""
    campaign, resolver = member.campaign, look_at_fight(member.campaign, id)
    # As players know them, since they will see the scene.
    fight, names = resolver.fight, summary.summary(resolver, gm=False)["yielded"]
    if fight.is_open or not names:
        raise Stale("That fight is still going on." if fight.is_open else "Nobody has yielded in sight of the party.")
    end = acts.last_end(fight) if fight.act else None
    source = f"{making.YIELDED}{end.act.key if end else ''}"
    if not (end and (scene := campaign.scenes.filter(source=source).first())):
        scene = making.make_scene(campaign, f"After “{fight.name}”", people=names)
        scene.source = source
        scene.save()
    playing.show_scene(member, scene)
    return follow(request, member)


def _button(fight: Fight) -> SafeString:
    return render("scenes/talk_to_yielded.html", {"fight": fight})


summary.OFFERS_FOR_YIELDED.append(_button)
