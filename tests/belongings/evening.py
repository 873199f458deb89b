"""A party whose every purse and stack is counted after each request, without trusting what acts record."""

from collections import Counter, defaultdict

from campaigns.models import Campaign
from characters.belongings import holders
from holdings.ledger import balance_of
from rules.common.entries import ReadyMade
from tests.characters.party import take
from tests.forms import words
from tests.holdings.stewards import Steward

COIN = "coin"
REFUSALS = (400, 403, 404, 409, 422)


def difference(after, before):
    return {key: change for key in {*after, *before} if (change := after.get(key, 0) - before.get(key, 0))}


def total(*counts):
    """Unlike adding Counters, it keeps what is below zero."""
    result = Counter()
    for one in counts:
        result.update(one)
    return difference(result, {})


class Evening:
    def __init__(self, gm, players, random):
        self.gm, self.random, self.home, self.system = gm, random, Steward(gm), gm.member.campaign.system
        ready = [entry.id for entry in self.system.starter_entries() if isinstance(entry, ReadyMade)]
        slugs = random.sample(ready, len(players))
        self.players = {take(player, slug).piece: player for player, slug in zip(players, slugs, strict=True)}
        self.first_act = self.campaign.acts.last().pk
        self.start = self.now = self.state()
        self.opening = self.held = self.count()
        self.moved = defaultdict(dict)
        """What each act was seen to do to the count, by its id."""
        self.story = []

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.member.campaign_id)

    @property
    def fight(self):
        return self.campaign.fights.last()

    def standing(self):
        return list(self.campaign.acts.standing().filter(pk__gt=self.first_act))

    def state(self):
        campaign = self.campaign
        kept = [one for one in campaign.holders.all() if one.kind != "party" or one.coins or one.things]
        return {
            "clock": campaign.clock,
            "characters": {one.piece: (one.document, one.standing) for one in campaign.characters.all()},
            "holders": {one.key: one.document for one in kept},
            "records": dict(campaign.records.values_list("slug", "document")),
            "fights": list(campaign.fights.values_list("pk", "is_open")),
        }

    def count(self):
        """How many of each thing, and how much coin, each owner has."""
        campaign, held = self.campaign, Counter()
        owners = [(one.piece, one.profile.purse, self.system.gear.everything(one.sheet)) for one in self.heroes()]
        owners += [(one.key, one.coins, one.things.values()) for one in campaign.holders.all()]
        for owner, coins, things in owners:
            held[owner, COIN] += coins
            for thing in things:
                held[owner, thing.name] += thing.count
        return held

    def heroes(self):
        return list(self.campaign.characters.order_by("pk"))

    def piles(self):
        return holders.of_kind(self.campaign, "loot")

    def expect(self, response, moved=None, fight=None):
        """The request was refused and changed nothing, or it moved exactly this. None allows any change.

        A move in a `fight` adds what it does to the fighters to the fight's first act, unless it ends or reopens it.
        """
        before, held = self.now, self.held
        self.now, self.held = self.state(), self.count()
        change = difference(self.held, held)
        self.story[-1] += f" → {response.status_code} {change or ''}"
        if response.status_code >= 300:
            self.story[-1] += words(response)[:400]
            assert response.status_code in REFUSALS, words(response)
            assert self.now == before
            return False
        assert moved is None or change == total(moved)
        standing = {one.pk: one for one in self.standing()}
        new = sorted(standing.keys() - self.moved.keys())
        for id in new:
            self.moved[id] = {}
            self.story[-1] += f" [{id}: {standing[id].title}]"
        if fight and self.now["fights"] == before["fights"]:
            fighters = {key: change.pop(key) for key in list(change) if key[0] in self.players}
            self.moved[fight.act_id] = total(self.moved[fight.act_id], fighters)
        if new:
            self.moved[new[-1]] = total(self.moved[new[-1]], change)
        unexplained = difference(self.held, total(self.opening, *[self.moved[id] for id in standing]))
        assert not unexplained, unexplained
        lines = self.campaign.ledger.standing().filter(act__gt=self.first_act)
        for account in ("party", *self.players):
            assert balance_of(lines, account) == self.held[account, COIN] - self.opening[account, COIN], account
        return True
