"""A delve in which fights break out."""

from tests.places.delves import Delve
from tests.play.tables import Table


class Brawl(Table):
    """The table of the fight that the GM starts in a delve."""

    def __init__(self, delve: Delve, *drawn_in, **choices):
        self.gm, self.heroes = delve.gm, delve.heroes
        delve.send(delve.gm, "place-fight", expect=200, drawn_in=[one.id for one in drawn_in], **choices)
        self.id = delve.campaign.fights.first().pk
