"""The one way in which stored play is opened, given a command, and stored again."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign, Member
from characters import editing
from characters.citations import with_citations
from characters.models import Character
from play.controllers import Controllers
from play.prompts.menus import Menus
from rules.common.documents import Changes
from rules.engine.errors import Refused, Unreadable
from rules.engine.events import Event, Line
from rules.engine.live import Live
from rules.engine.steps import Step

SheetChanges = list[tuple[Character, Changes]]
logger = logging.getLogger(__name__)


@contextmanager
def loading() -> Iterator[None]:
    """Turn any failure inside into `Unreadable`, since stored state may be anything at all."""
    try:
        yield
    except (Unreadable, DatabaseError):
        raise
    except Exception as error:
        raise Unreadable("Its saved data is damaged.") from error


def _overruled(event: Event) -> Event:
    for_players = event.for_players and replace(event.for_players, overruled=True)
    return replace(event, for_gm=replace(event.for_gm, overruled=True), for_players=for_players)


class Resolver(ABC):
    """A fight or a procedure, opened for one command or one rendering.

    Give `live` an answer or a roll, or `interject` a step, and then `commit`. Opening one can raise `Unreadable`.
    A subclass says only where the state is kept, and what a refusal means there.
    """

    def __init__(self, campaign: Campaign, live: Live[Any], controllers: Controllers, looks: bool = True) -> None:
        """Without `looks`, what the top step waits for is unknown until `commit`, which spares running it twice."""
        self.campaign, self.system, self.live, self.controllers = campaign, campaign.system, live, controllers
        self.sheets_before = self.system.sheets(live.board)
        self._menus: Menus | None = None
        self.fault = ""
        """Why the top step can't run, if a rule has raised an error."""
        self.refusal = ""
        """Why the rules no longer allow the top step, if they don't."""
        try:
            if looks:
                live.look()
        except Refused as refusal:
            self.refusal = str(refusal)
        except Exception as error:
            self.fault = repr(error)

    @property
    def menus(self) -> Menus:
        """Of the prompts that are waiting now."""
        if self._menus is None or self._menus.prompts is not self.live.prompts:
            self._menus = Menus(self.live)
        return self._menus

    def interject(self, step: Step[Any], overruling: bool = False) -> bool:
        """Run a step ahead of the one that is waiting, and say whether it has happened or must wait itself.

        If the rules refuse it, so is the command refused.
        """
        told = len(self.live.events)
        self.live.interject(step)
        has_happened = self.live.step()
        if overruling:
            self.live.events[told:] = map(_overruled, self.live.events[told:])
        return has_happened

    def remark(self, text: str, secret: bool = False) -> None:
        """Log an overruling that is no step of the rules."""
        line = Line(text, overruled=True)
        self.live.events.append(Event(line, None if secret else line))

    def commit(self, by: Member | None) -> None:
        """Play on until someone is needed, then store the state, log what happened and write the sheets."""
        self._advance()
        self._forget_played_choices()
        sheets = self.system.sheets(self.live.board)
        changed = list(editing.board_changes(self.controllers.characters.values(), self.sheets_before, sheets))
        topic, mark = self._store(changed)
        log.record(self.campaign, with_citations(self.campaign, self._told()), topic, mark=mark)
        for character, changes in changed:
            self._write(character, changes, by)
        self._follow_up(by)

    def _advance(self) -> None:
        self.fault = self.refusal = ""
        try:
            self.live.advance()
        except Refused as refusal:
            self._drop_refused_step(refusal)
            self._advance()
        except Exception as error:
            # The step that failed has been put back. All before it stands, and the GM can skip or cancel it.
            self.fault = repr(error)
            logger.exception("A rule failed in campaign %s", self.campaign.pk)

    def _forget_played_choices(self) -> None:
        """A choice rolls its owner's dice only until the next turn is asked for. A sealed one is yet to be played."""
        state = self.live.fight
        if any(prompt.question and prompt.question.is_turn for prompt in self.live.prompts):
            sealed = {one.question.owner for one in self.live.sealed}
            state.chose_in_round = {owner: round for owner, round in state.chose_in_round.items() if owner in sealed}

    def _drop_refused_step(self, refusal: Refused) -> None:
        """Drop the step that the rules have refused, or raise to refuse the whole command."""
        raise refusal

    def _told(self) -> list[Event]:
        return self.live.events

    @abstractmethod
    def _store(self, changed: SheetChanges) -> tuple[str, int]:
        """Save the state, and give the topic and the mark under which its events are logged."""

    @abstractmethod
    def _write(self, character: Character, changes: Changes, by: Member | None) -> None: ...

    @abstractmethod
    def _follow_up(self, by: Member | None) -> None:
        """Whatever else the command changes, once the sheets are written."""
