"""Laying out encounters through the builder's own views."""

import re

from encounters.forecasts.variants import setup_of
from encounters.models import Encounter
from tests.forms import OpenForm


class Building:
    """A GM with a new encounter open, on bare ground."""

    def __init__(self, gm, **foes):
        self.gm = gm
        gm.command("encounters")
        self.pk = Encounter.objects.first().pk
        self.do("choose-map", ready="blank")
        for slug, count in foes.items():
            self.do("add-foes", slug, count=count)

    @property
    def encounter(self):
        return Encounter.objects.get(pk=self.pk)

    @property
    def plan(self):
        return self.encounter.plan

    @property
    def names(self):
        return [entrant.name for entrant in self.plan.entrants]

    @property
    def everyone(self):
        return {one.name: one for one in setup_of(self.encounter.campaign, self.plan, rested=False).entrants}

    def attempt(self, route, *ids, **data):
        return self.gm.command(route, self.pk, *ids, **data)

    def do(self, route, *ids, **data):
        response = self.attempt(route, *ids, **data)
        assert response.status_code < 300, response.text
        return response

    def draw(self, tool, start, end):
        self.do("stroke", tool=tool, x=start[0], y=start[1], to_x=end[0], to_y=end[1])

    def wall_in(self, x, y):
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        for side in range(4):
            self.draw("wall", corners[side - 1], corners[side])

    def form(self, route, name):
        return OpenForm(self.gm, self.gm.url(route, self.pk, self.everyone[name].id))

    def put(self, kind, square):
        """Tap with a tool of Things, and get the form that opens."""
        url = f"{self.gm.url('new-feature', self.pk)}?kind={kind}&x={square[0]}&y={square[1]}"
        assert self.gm.post(url, {"at_once": 1}).status_code == 204
        return self._opened(url)

    def tap(self, point):
        return self._opened(f"{self.gm.url('feature-at', self.pk)}?x={point[0]}&y={point[1]}")

    def _opened(self, url):
        form = OpenForm(self.gm, url)
        if action := re.search(r'<form[^>]* hx-post="([^"]+)"', form.response.text):
            form.url = action[1]
        return form

    def start(self):
        self.do("start-fight")
        return self.encounter.campaign.fights.first()
