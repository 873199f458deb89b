"""Running the holdings through the same requests that browsers send."""

from msgspec.structs import replace

from campaigns.acts.commands import commanding
from campaigns.models import Campaign
from characters.belongings import holders
from holdings import records, treasury
from rules.common.holdings.records import Component
from tests.acts import last_act, take_back
from tests.forms import OpenForm, words

PAGES = ("holdings", "stronghold", "settlements", "shops", "authority", "treasury", "chronicle")


class Steward:
    def __init__(self, gm):
        self.gm = gm

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.member.campaign_id)

    @property
    def all_records(self):
        return records.load_records(self.campaign)

    @property
    def purse(self):
        return treasury.purse(self.campaign)

    @property
    def stash(self):
        return {thing.name: thing.count for thing in holders.party(self.campaign).things.values()}

    def add(self, kind, name, by=None, **values):
        OpenForm(by or self.gm, self.gm.url("new-record", kind)).save(name=name, **values)
        return self.campaign.records.filter(kind=kind).last().slug

    def editing(self, id):
        return OpenForm(self.gm, self.gm.url("edit-record", id))

    def edit(self, id, **values):
        self.editing(id).save(**values)

    def act(self, id, action, by=None, expect=None, **values):
        response = (by or self.gm).command("act", id, action, **values)
        assert response.status_code == expect if expect else response.status_code < 300, words(response)
        return response

    def move(self, source, destination, coins="", by=None, **values):
        values = {"source": source, "destination": destination, "coins": coins, "reason": "A reason", **values}
        return (by or self.gm).command("transfer", **values)

    def fund(self, coins):
        assert self.move("world", "party", coins).status_code < 300

    def build(self, name, **values):
        self.act(id := self.add("project", name, **values), "start")
        return id

    def govern(self, domain):
        commission = self.add("commission", "A charge", grants=domain)
        self.act(commission, "accepted")
        self.act(commission, "completed")

    def advance(self, days):
        response = self.gm.command("advance", days=days)
        assert response.status_code < 300, words(response)

    def undo(self):
        return take_back(self.gm, last_act(self.gm, changes__kind="clock"))

    def pages(self, visitor):
        """The markup of every page of the holdings, and of the log."""
        settlements = self.campaign.records.filter(kind="settlement")
        responses = [visitor.visit(name) for name in (*PAGES, "log")]
        responses += [visitor.visit("settlement", one.slug) for one in settlements]
        assert {response.status_code for response in responses} == {200}
        return "".join(response.text for response in responses)


def misplace(home, id):
    """Give a component a course that is on no map, as an earlier release allowed."""
    with commanding(home.campaign.pk) as campaign:
        component = records.load_records(campaign).one(Component, id)
        records.store(campaign, replace(component, course="north side"))
