"""Each kind of record. Nearly every field has a default, so a half-filled one is whole."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.entries import HIDDEN, Entry, Price

MAX_COINS = 10**9
Coins = Annotated[int, Meta(ge=0, le=MAX_COINS)]
Count = Annotated[int, Meta(ge=0, le=9999)]
Words = Annotated[str, Meta(max_length=500)]
Tier = Annotated[int, Meta(ge=1, le=5)]
Standing = Annotated[int, Meta(ge=-5, le=5)]
Die = Annotated[int, Meta(ge=2, le=100)]
Condition = Literal["ruined", "poor", "sound", "fine"]
Upkeep = Annotated[Coins, Meta(title="Upkeep a week")]
Income = Annotated[Coins, Meta(title="Income a week")]
Where = Annotated[str, Meta(title="Where", extra={"source": "holding"})]
InSettlement = Annotated[str, Meta(title="Settlement", extra={"source": "settlement"})]
Someone = Annotated[str, Meta(extra={"source": "character"})]
FightsAs = Annotated[str, Meta(title="Fights as", description="For a garrison.", extra={"source": "foe"})]


class Record(Entry, frozen=True, kw_only=True):
    is_hidden: Annotated[bool, Meta(title="Hidden from players until you reveal it")] = False
    """A shop is closed instead, and a threat has `revealed`."""


class Charter(Record, frozen=True, kw_only=True):
    """How this campaign runs its holdings."""

    kind, noun, plural = "charter", "settings", "Settings"

    players_decide: Annotated[bool, Meta(title="Players start projects and spend without the GM's approval")] = False
    stock_days: Annotated[int, Meta(title="Days for better stock to arrive", ge=0, le=365)] = 7


class Stronghold(Record, frozen=True, kw_only=True):
    """The party's home (HO-1)."""

    kind, noun, plural = "stronghold", "Stronghold", "Stronghold"

    sort: Annotated[Literal["home", "guild hall", "fortress"], Meta(title="Kind")] = "home"
    condition: Condition = "poor"
    spaces: Annotated[Count, Meta(title="Usable spaces")] = 1


class Settlement(Record, frozen=True, kw_only=True):
    """A town or village, and the tier of what it sells (HO-8 to HO-10)."""

    kind, noun, plural = "settlement", "settlement", "Settlements"

    tier: Annotated[Tier | None, Meta(title="Supply tier", description="1 to 5, set at the first real stay.")] = None
    reputation: Standing = 0
    impact: Annotated[Standing, Meta(title="Economic Impact")] = 0
    withheld: Annotated[bool, Meta(title="Stock is withheld while access is cut")] = False
    income: Annotated[Coins, Meta(title="Income a week while governed")] = 0
    tiers: Annotated[tuple[tuple[int, int], ...], HIDDEN] = ()
    """Each day on which the tier was set, and to what."""


class Asset(Record, frozen=True, kw_only=True):
    """A holding's facility, staff or stock (HO-1)."""

    kind, noun, plural = "asset", "facility, staff or stock", "Facilities, staff and stock"

    at: Where = ""
    sort: Annotated[Literal["facility", "staff", "stock"], Meta(title="Kind")] = "facility"
    count: Count = 1
    spaces: Annotated[Count, Meta(title="Spaces used")] = 0
    upkeep: Upkeep = 0
    income: Income = 0
    fights_as: FightsAs = ""


class Component(Record, frozen=True, kw_only=True):
    """A wall, gate or other part of a holding that can be damaged (HO-13)."""

    kind, noun, plural = "component", "component", "Walls, gates and other components"

    at: Where = ""
    durability: Annotated[Die, Meta(title="Durability die")] = 8
    integrity: Annotated[int, Meta(ge=1, le=99)] = 3
    marks: Annotated[int, Meta(ge=0, le=99)] = 0
    massive: Annotated[bool, Meta(title="Massive: hand weapons can't harm it")] = False
    stands: Annotated[
        Literal["wall", "palisade", "gate"] | None,
        Meta(title="On the map", description="A palisade can be shot over."),
    ] = None
    course: Annotated[
        str,
        Meta(
            title="Its course",
            max_length=200,
            description="Squares at whose top left it turns, as in C2 J2 J9. Leave it empty for a ring.",
        ),
    ] = ""
    braces: Annotated[tuple[int, ...], HIDDEN] = ()
    """HO-14: the die of each reinforcement."""


class Project(Record, frozen=True, kw_only=True):
    kind, noun, plural = "project", "project", "Projects"

    at: Where = ""
    cost: Coins = 0
    days: Annotated[int, Meta(ge=1, le=3650)] = 7
    adds: Annotated[
        Literal["facility", "staff", "stock", "wall", "palisade", "gate"] | None,
        Meta(
            title="When finished, it adds", description="What it adds takes the project's name and the figures below."
        ),
    ] = None
    count: Count = 1
    upkeep: Upkeep = 0
    income: Income = 0
    fights_as: FightsAs = ""
    rebuilds: Annotated[
        str, Meta(description="A destroyed component to make whole.", extra={"source": "component"})
    ] = ""
    spaces: Annotated[Count, Meta(title="Spaces made usable")] = 0
    condition: Annotated[Condition | None, Meta(title="Leaves the Stronghold")] = None
    status: Annotated[Literal["proposed", "declined", "under way", "finished"], HIDDEN] = "proposed"
    worked: Annotated[int, HIDDEN] = 0

    @property
    def has_idle_figures(self) -> bool:
        """An income or upkeep, with nothing added that could have one."""
        return bool(self.income or self.upkeep) and self.adds not in ("facility", "staff", "stock")


_KEEPERS = {-2: "Gullible", -1: "Easy-going", 0: "Ordinary", 1: "Shrewd", 2: "Flinty"}


class Shop(Record, frozen=True, kw_only=True):
    """Its wares are with its holder."""

    kind, noun, plural = "shop", "shop", "Shops"

    at: InSettlement = ""
    pays: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(title="Pays, in percent", description="Of an item's price. Leave it empty for the usual share."),
    ] = None
    sells_everything: Annotated[bool, Meta(title="Sells the whole catalogue")] = False
    black_market: bool = False
    shrewdness: Annotated[
        int, Meta(title="Its keeper", ge=-2, le=2, description="In a game with haggling.", extra={"choices": _KEEPERS})
    ] = 0
    is_closed: Annotated[bool, Meta(title="Closed, and hidden from players")] = False

    @property
    def is_secret(self) -> bool:
        return self.is_closed


class OldWare(Record, frozen=True, kw_only=True):
    """A ware as earlier releases stored it. It is read only to be put in its shop's stock."""

    kind, noun, plural = "ware", "ware", "Wares"

    at: str = ""
    tier: Tier = 1
    price: Coins = 0


class Deposit(Record, frozen=True, kw_only=True):
    """HO-22. What has been drawn from it is in the ledger."""

    kind, noun, plural = "deposit", "deposit or carcass", "Deposits and carcasses"

    resource: Annotated[
        str, Meta(title="What it yields", max_length=40, description="Leave it empty to use its name.")
    ] = ""
    tier: Tier = 1
    mark: Annotated[int, Meta(title="Target number", ge=1, le=40)] = 4
    carcass: Annotated[bool, Meta(title="A carcass: one attempt, whatever it yields")] = False
    supply: Annotated[Count, Meta(title="Units in a deposit")] = 20
    hours: Annotated[int, Meta(title="Hours an attempt takes", ge=0, le=240)] = 0
    price: Annotated[Price | None, Meta(title="Price of one unit", description="Leave it empty to go by its tier.")] = (
        None
    )


class Route(Record, frozen=True, kw_only=True):
    kind, noun, plural = "route", "route", "Routes"

    start: Annotated[Where, Meta(title="From")] = ""
    end: Annotated[Where, Meta(title="To")] = ""
    days: Count = 1
    state: Literal["open", "threatened", "cut"] = "open"


class Contact(Record, frozen=True, kw_only=True):
    """Someone whom the party knows (HO-7)."""

    kind, noun, plural = "contact", "Contact", "Contacts"

    at: Where = ""
    access: Words = ""
    obligations: Words = ""


class Commission(Record, frozen=True, kw_only=True):
    """An offer of a settlement or a Realm to govern (HO-3, HO-4)."""

    kind, noun, plural = "commission", "commission", "Commissions"

    issuer: Words = ""
    objective: Words = ""
    reward: Words = ""
    limits: Words = ""
    grants: Annotated[str, Meta(title="Lets the party govern", extra={"source": "domain"})] = ""
    status: Annotated[Literal["offered", "declined", "accepted", "completed", "failed"], HIDDEN] = "offered"


class Realm(Record, frozen=True, kw_only=True):
    """Several settlements that are governed as one (HO-4)."""

    kind, noun, plural = "realm", "Realm", "Realms"

    settlements: Annotated[tuple[str, ...], Meta(extra={"source": "settlement"})] = ()
    routes: Annotated[tuple[str, ...], Meta(extra={"source": "route"})] = ()
    forces: Words = ""


class Held(Record, frozen=True, kw_only=True):
    """HO-6: what passes on when its holder dies."""

    holder: Someone = ""
    successor: Annotated[Someone, Meta(title="Agreed successor")] = ""


class Office(Held, frozen=True, kw_only=True):
    """A post that a character holds (HO-5)."""

    kind, noun, plural = "office", "office", "Offices"

    at: Where = ""
    appointer: Words = ""
    powers: Words = ""
    forces: Annotated[Words, Meta(title="Military assets")] = ""
    obligations: Words = ""
    principles: Words = ""


class Property(Held, frozen=True, kw_only=True):
    kind, noun, plural = "property", "property", "Personal property"


class Quest(Record, frozen=True, kw_only=True):
    """A job for the party, and its reward (HO-11)."""

    kind, noun, plural = "quest", "quest", "Quests"

    objective: Words = ""
    rank: Tier = 1
    reward: Annotated[Coins, Meta(title="Reward for each")] = 0
    things: Annotated[
        str,
        Meta(
            title="Things as a reward",
            max_length=2000,
            description="One to a line, as in “3 torches”. They go to the party's stash.",
            extra={"long": True},
        ),
    ] = ""
    participants: Annotated[tuple[str, ...], Meta(extra={"source": "character"})] = ()
    status: Annotated[Literal["open", "completed", "failed"], HIDDEN] = "open"


class Threat(Record, frozen=True, kw_only=True):
    """A danger that grows by stages while nobody opposes it (HO-12)."""

    kind, noun, plural = "threat", "threat", "Threats"

    stages: Annotated[
        str, Meta(max_length=5000, description="One to a line. With none, it has six.", extra={"long": True})
    ] = ""
    pace: Annotated[
        Annotated[int, Meta(ge=0, le=3650)], Meta(title="Unopposed days a stage", description="0: only you advance it.")
    ] = 7
    pushed: Annotated[int, Meta(title="Stages added by you", ge=-99, le=99)] = 0
    opposed: Annotated[bool, Meta(title="The party is opposing it now")] = False
    revealed: Annotated[bool, Meta(title="Players know of it")] = False
    unopposed_days: Annotated[int, HIDDEN] = 0
    improvements: Annotated[int, HIDDEN] = 0

    @property
    def is_secret(self) -> bool:
        return not self.revealed


class Request(Record, frozen=True, kw_only=True):
    """What a player has asked of the GM: to buy, to sell, or else to take from the treasury. Its name is the reason."""

    kind, noun, plural = "spending", "request", "Requests"

    by: Annotated[str, HIDDEN] = ""
    to: Annotated[str, HIDDEN] = ""
    """The account that would gain by it."""
    coins: Annotated[int, HIDDEN] = 0
    item: Annotated[str, HIDDEN] = ""
    quantity: Annotated[int, HIDDEN] = 0
    thing: Annotated[str, HIDDEN] = ""
    """The key of the `item`, if it is taken from the stash."""
    buys: Annotated[str, HIDDEN] = ""
    """Its key, if it is bought."""
    sells: Annotated[str, HIDDEN] = ""
    """Its key, if it is sold."""
    shop: Annotated[str, HIDDEN] = ""
    is_own_coin: Annotated[bool, HIDDEN] = False
    """Whether a buyer pays, and not the party."""
    usual: Annotated[str, HIDDEN] = ""
    """What the price would have been, if the player has named another."""


def hidden(record: Record) -> Record:
    if isinstance(record, Shop):
        return replace(record, is_closed=True)
    return replace(record, revealed=False) if isinstance(record, Threat) else replace(record, is_hidden=True)


KINDS: dict[str, type[Record]] = {
    kind.kind: kind
    for kind in (
        *(Charter, Stronghold, Settlement, Asset, Component, Project, Shop, OldWare, Deposit, Route),
        *(Contact, Commission, Realm, Office, Property, Quest, Threat, Request),
    )
}
