"""Where a stat block can be opened: a fight, a place, a plan, or among the party. Each app registers its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from django.http import Http404

from campaigns.models import Member
from characters.models import Character
from play.tools import Tool
from rules.common.entries import Foe
from rules.common.scene import Card
from rules.common.setup import Entrant
from rules.engine.steps import Step


class Subject(NamedTuple):
    """Whom a stat block is of."""

    card: Card
    """As the member who asked may see it."""
    entrant: Entrant | None = None
    """A foe or an ally as it now is, with nothing left out."""
    character: Character | None = None
    is_editable: bool = False
    takes_conditions: bool = False
    abilities_url: str = ""
    role_url: str = ""


class Site(ABC):
    scope: ClassVar[str] = ""
    """How far an edit reaches, as its form says."""
    fixed: ClassVar[tuple[str, ...]] = ()
    """The fields of a foe that can't be edited here."""
    has_vitals: ClassVar[bool] = True

    def __init__(self, member: Member, where: str) -> None:
        self.member, self.campaign, self.where = member, member.campaign, where

    @abstractmethod
    def subject(self, piece: str) -> Subject:
        """Raises `Http404` alike for nobody, and for someone whom this member can't see."""

    def save(self, entrant: Entrant, foe: Foe) -> None:
        """Make an editable subject into the foe that its form has given."""
        raise Http404

    def acts_on(self, piece: str) -> Sequence[Tool]:
        """The GM's common acts that apply to someone."""
        return ()

    def people(self) -> dict[str, str]:
        """The names of those who can be given a condition, by piece."""
        return {}

    def run(self, steps: Sequence[tuple[str, Step[Any]]]) -> None:
        """Run the GM's steps, each of which is about one of `people`."""
        raise Http404


SITES: dict[str, Callable[[Member, str, int], Site]] = {}


def site_at(member: Member, where: str) -> Site:
    """`where` is a kind of site, with an id if there are several: "place", "fight-12"."""
    kind, _, id = where.partition("-")
    if kind not in SITES or (id and not (id.isdecimal() and len(id) < 18)):
        raise Http404
    return SITES[kind](member, where, int(id or 0))
