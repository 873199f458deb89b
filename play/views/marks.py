"""Pointing, drawing and erasing, on a fight's map or a place's."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.forms import cleaned
from campaigns.members.access import WRITE, for_players
from campaigns.models import Member
from campaigns.web.replies import done
from campaigns.web.throttle import RateLimit
from play.fights.lookup import find_fight
from play.maps import marks
from play.maps.marks import FURTHEST, MOST_POINTS, NEAREST, Surface
from rules.engine.maps import Point

MARKS = RateLimit("marks on the map", 120)


class MarkForm(forms.Form):
    tool = forms.ChoiceField(choices=[(name, name) for name in ("point", "pen", "eraser", "clear")])
    points = forms.CharField(required=False, max_length=MOST_POINTS * 16)
    strokes = forms.CharField(required=False, max_length=20_000)

    def clean_points(self) -> list[Point]:
        try:
            points = [
                (float(x), float(y)) for x, y in (pair.split(",") for pair in self.cleaned_data["points"].split())
            ]
        except ValueError:
            raise forms.ValidationError("Each must be two numbers with a comma between.") from None
        if len(points) > MOST_POINTS:
            raise forms.ValidationError(f"A stroke can have at most {MOST_POINTS} points.")
        if len(points) < {"point": 1, "pen": 2}.get(self.cleaned_data.get("tool", ""), 0):
            raise forms.ValidationError("There are too few.")
        if not all(NEAREST <= figure <= FURTHEST for point in points for figure in point):
            raise forms.ValidationError("That is too far from the map.")
        return points


def mark(request: HttpRequest, member: Member, surface: Surface) -> HttpResponse:
    MARKS.spend(member.pk)
    match (asked := cleaned(MarkForm(request.POST)))["tool"]:
        case "point":
            marks.add(surface, member, asked["points"][:1], is_ping=True)
        case "pen":
            marks.add(surface, member, asked["points"])
        case "eraser":
            marks.erase(surface, member, asked["strokes"].split()[:500])
        case "clear":
            marks.erase(surface, member)
    return done(request)


@for_players(WRITE)
def mark_fight(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return mark(request, member, Surface.of_fight(find_fight(member.campaign, id)))
