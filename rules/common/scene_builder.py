"""Laying a battlefield out as a scene for one audience."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from rules.common.abilities.badges import with_badges
from rules.common.battlefield import Battlefield, C, feet_between
from rules.common.combat import Combatant
from rules.common.scene import Arrow, Card, Group, Scene, Status
from rules.common.setup import Entrant


def veiled(fighter: Combatant, status: Status, with_figures: bool, secret_tags: Sequence[str] = ()) -> Status:
    """A whole status cut down to what its audience may see. Its meters and its `extra` count as figures."""
    if fighter.has_fled:
        return Status("Fled", "gone")
    if fighter.has_yielded:
        return Status("Yielded", "yielded", status.meters if with_figures else ())
    if status.tone == "gone":
        return Status(status.state, status.tone)
    if with_figures:
        hidden = ["Hidden"] if fighter.is_hidden else []
        return replace(status, tags=[*status.tags, *hidden, *secret_tags])
    if fighter.shows == "nothing":
        return Status("", "well", (), status.tags) if fighter.is_up else Status("Down", status.tone, (), status.tags)
    return Status(status.state, status.tone, (), status.tags)


def card_of(entrant: Entrant, status: Status, gm: bool, hidden: bool) -> Card:
    """The card of someone who is on a map, but in no fight."""
    return Card(
        id=entrant.id,
        name=entrant.name if gm else entrant.name_for_players,
        side=entrant.side,
        emblem=entrant.emblem if gm else entrant.emblem_for_players,
        status=status,
        at=entrant.at,
        size=entrant.size,
        facing=entrant.facing,
        hidden=hidden,
        picture=entrant.description.picture if gm else entrant.picture_for_players,
        is_boss=entrant.description.is_boss and (gm or not entrant.alias),
    )


class Showing(Generic[C]):
    """Builds the scene of a battlefield for the GM or for the players.

    `order` is the order of play. Anyone whom it leaves out comes later, and those who have given up come last.

    Without a map, `closeness` titles those who are beside an enemy and those who aren't.
    """

    def __init__(
        self,
        board: Battlefield[C],
        gm: bool,
        order: Iterable[str] = (),
        closeness: tuple[str, str] = ("In reach", "Apart"),
    ) -> None:
        self.board, self.gm, self.closeness = board, gm, closeness
        ordered = filter(None, map(board.fighters.get, dict.fromkeys([*order, *board.fighters])))
        seen = [fighter for fighter in ordered if gm or not fighter.hiding]
        self.seen = {fighter.id: fighter for fighter in sorted(seen, key=lambda fighter: bool(fighter.out))}

    def has_figures(self, fighter: C) -> bool:
        return self.gm or fighter.is_open

    def card(
        self,
        fighter: C,
        status: Status,
        doing: Iterable[str] = (),
        order: int | None = None,
        named: Container[str] = (),
    ) -> Card:
        """One fighter's card. `named` are the enemies whom `doing` mentions already."""
        return Card(
            id=fighter.id,
            name=fighter.name_for_gm if self.gm else fighter.name,
            side=fighter.side,
            emblem=fighter.emblem if self.gm else fighter.emblem_for_players,
            status=with_badges(
                self.board, fighter, status, self.has_figures(fighter) and (self.gm or not fighter.true_name)
            ),
            doing=". ".join([*self._position_in_words(fighter, named), *doing]),
            order=None if fighter.out else order,
            at=None if fighter.has_fled or self.board.mapless else fighter.at,
            size=fighter.size,
            facing=fighter.facing,
            hidden=fighter.is_hidden,
            picture=fighter.description.picture if self.gm else fighter.picture_for_players,
            masked=self.gm and bool(fighter.true_name),
            is_boss=fighter.description.is_boss and (self.gm or not fighter.true_name),
        )

    def scene(
        self,
        card: Callable[[C], Card],
        arrows: Iterable[Arrow] = (),
        extra: Any = None,
        targets: Mapping[str, str] | None = None,
    ) -> Scene:
        """The whole scene. Without a map, a foe in reach of several stands with its target, if `targets` gives one."""
        board, cards = self.board, {id: card(fighter) for id, fighter in self.seen.items()}
        clusters = self._groups(targets or {}) if board.mapless else None
        groups = (
            None
            if clusters is None
            else [
                Group(title, [cards[one.id] for one in cluster], title == self.closeness[0])
                for title, cluster in clusters
            ]
        )
        shown = [arrow for arrow in arrows if arrow.source in cards and arrow.target in cards]
        round = max(board.round, 1)
        return Scene(round, board.phase, board.outcome, list(cards.values()), shown, board.grid.opened, groups, extra)

    def _position_in_words(self, fighter: C, named: Container[str]) -> Iterator[str]:
        if not (self.board.mapless and fighter.is_up):
            return
        beside = [one for one in self.board.adjacent_hostiles(fighter) if one.id in self.seen]
        if not beside and (enemies := self.board.hostiles(fighter)):
            nearest = min(enemies, key=lambda enemy: feet_between(fighter, enemy))
            yield f"{feet_between(fighter, nearest)} ft from {nearest.name}"
        if len(beside) > 1 and any(enemy.id not in named for enemy in beside):
            yield f"In reach of {', '.join(enemy.name for enemy in beside)}"

    def _groups(self, targets: Mapping[str, str]) -> Iterator[tuple[str, list[C]]]:
        """Each of the party with the foes that are on them, then everyone else."""
        seen = list(self.seen.values())
        beside = {
            one.id: [other for other in self.board.adjacent_hostiles(one) if not (one.hiding or other.hiding)]
            for one in seen
            if one.is_up
        }
        clusters = {hero.id: [hero] for hero in seen if hero.side == "party" and beside.get(hero.id)}
        for foe in (fighter for fighter in seen if fighter.side == "foes" and beside.get(fighter.id)):
            named = targets.get(foe.id)
            clusters[min(beside[foe.id], key=lambda hero: (hero.id != named, len(clusters[hero.id]))).id].append(foe)
        for id in [id for id, cluster in clusters.items() if len(cluster) == 1]:
            next(cluster for cluster in clusters.values() if any(one is beside[id][0] for one in cluster)).extend(
                clusters.pop(id)
            )
        yield from ((self.closeness[0], cluster) for cluster in clusters.values())
        for title, group in (
            (self.closeness[1], [fighter for fighter in seen if fighter.is_up and not beside[fighter.id]]),
            ("Out of the fight", [fighter for fighter in seen if not fighter.is_up]),
        ):
            if group:
                yield title, group
