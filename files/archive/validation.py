"""Whether what an archive holds is a campaign that every page can show."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from campaigns.acts import kinds as act_kinds
from campaigns.acts.values import WHOLE, is_stack
from campaigns.deleting.kinds import Deletable
from campaigns.live.screens import Screen
from campaigns.models import Campaign, Change, LogEntry, Member, Picture, RollTable
from characters.belongings import loot
from characters.belongings.models import Contents, Holder
from characters.belongings.stacks import check_stored
from characters.models import CatalogueEntry, Character
from characters.profile import Profile
from encounters.exports import check_map
from encounters.models import Encounter
from files.archive import number_limits, place_validation, scene_validation
from files.archive.id_map import IdMap
from files.archive.zip_reader import MAX_ROW, Row, damaged
from holdings.models import Defence, StoredRecord
from holdings.shops.stock import KIND as SHOP
from places.models import Place
from places.visit import current_visit
from play.fights.fog_of_war import FogState
from play.maps.backdrop import Backdrop
from play.maps.marks import Points
from play.models import Fight, KeptStunt, MapMark, Procedure, Revision
from rules.common.clock import MAX_CLOCK
from rules.common.documents import typed
from rules.common.entries import Creature
from rules.common.holdings.records import KINDS
from rules.common.holdings.shops import Listings
from rules.common.roll_tables.table import DiceTable
from rules.common.setup import Document
from rules.common.stunts.stakes import Terms
from rules.engine.errors import Malformed
from rules.engine.events import Line
from rules.engine.kept_dice import Thrown
from rules.engine.maps import BattleMap
from rules.registry import AnySystem

_KEY = re.compile(r"[\w-]{1,80}", re.ASCII)


@contextmanager
def as_damage(what: str) -> Iterator[None]:
    """Report any failure inside as damage to the archive, since a stranger's file may hold anything."""
    try:
        yield
    except Malformed as error:
        raise damaged(f"{what} can't be read. {error}") from error
    except Exception as error:
        raise damaged(f"{what} can't be read.") from error


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _check_numbers(saved: bytes | str, what: str) -> None:
    number_limits.check_document(msgspec.json.decode(saved), what)


class RowValidator:
    """Checks an archive's rows as they are read, in the order of `ARCHIVED_MODELS`."""

    def __init__(self, system: AnySystem, map_of: Callable[[int], BattleMap]) -> None:
        """`map_of` gives the map of a fight that has passed, by its id in the archive."""
        self.system, self.map_of = system, map_of
        self._has_campaign = False
        self._heads: dict[int, int] = {}
        self._fight_of_revision = IdMap()
        self._scenes = scene_validation.SceneValidator()

    def check(self, model: Any, rows: dict[int, Row]) -> None:
        with as_damage("its campaign" if model is Campaign else f"one of its {model._meta.verbose_name_plural}"):
            for id, row in rows.items():
                if model is Campaign:
                    self._check_campaign(row)
                elif model is Fight:
                    _validate_fight(row)
                    self._heads[id] = row["head_id"]
                elif model is Revision:
                    # An undo walks up the parents, and must reach the top.
                    _require(
                        row["parent_id"] is None or self._fight_of_revision.get(row["parent_id"]) == row["fight_id"]
                    )
                    _validate_revision(self.system, row, self.map_of(row["fight_id"]))
                    self._fight_of_revision.add(id, row["fight_id"])
                elif model in scene_validation.MODELS:
                    self._scenes.check(model, row)
                _validate_row(self.system, model, row)

    def _check_campaign(self, row: Row) -> None:
        _require(not self._has_campaign and row["system_id"] == self.system.id)
        _require(set(typed(row["switches"], list[str])) <= {switch.id for switch in self.system.switches})
        typed(row["options"], self.system.options_type)
        place_validation.check_stage(row.get("stage", ""))
        scene_validation.check_shown(row.get("shown", []))
        self._has_campaign = True

    def finish(self) -> None:
        """Check what only the whole archive can show."""
        with as_damage("one of its fights"):
            _require(all(self._fight_of_revision.get(head) == fight for fight, head in self._heads.items()))


def _validate_fight(row: Row) -> None:
    _check_numbers(row["stored_map"], "its map")
    check_map(msgspec.json.decode(row["stored_map"], type=BattleMap))
    _require(not row.get("stored_backdrop") or typed(row["stored_backdrop"], Backdrop))


def _validate_revision(system: AnySystem, row: Row, map: BattleMap) -> None:
    # It is empty if the server that made the archive couldn't read it.
    if row["compressed"]:
        inflating = zlib.decompressobj()
        state = inflating.decompress(row["compressed"], MAX_ROW)
        _require(inflating.eof)
        _check_numbers(state, "its state")
        system.codec.load(state, map)
    msgspec.convert(row["dice"], list[Thrown])
    if sight := typed(row.get("stored_shroud", {}), FogState).sight:
        place_validation.check_seen(sight.seen)


def _validate_change(row: Row) -> None:
    kind = act_kinds.KINDS[row["kind"]]
    _require(row["values"])
    for path, pair in msgspec.convert(row["values"], dict[str, tuple[Any, Any]]).items():
        if kind.name == "clock":
            _require(path == "clock")
            _require(all(type(minutes) is int and 0 <= minutes <= MAX_CLOCK for minutes in pair))
        elif kind.name in ("character", "fight") and path == WHOLE:
            _require(kind.name == "fight" and pair[0] is None)
        elif isinstance(kind, Deletable):
            _require(path == kind.flag and msgspec.convert(pair, list[bool]))
        elif kind.name == "fight":
            _require(path == "is_open")
        elif path in kind.amounts:
            msgspec.convert(pair, list[int | None])
        elif path == WHOLE or is_stack(kind, path):
            _require(any(msgspec.convert(pair, list[Document | None])))


def _validate_row(system: AnySystem, model: Any, row: Row) -> None:
    _require(all(_KEY.fullmatch(row[name]) for name in ("slug", "piece", "key") if name in row))
    if model is Character:
        _require(not (key := typed(row["document"]["profile"], Profile).portrait) or _KEY.fullmatch(key))
        sections = [section.key for section in system.sections(system.sheet(row["document"]["sheet"]))]
        check_stored(system, row["document"]["sheet"].get("things", {}))
        _require(row["stage"] in ("", "identity", "review", *sections))
    elif model is Holder:
        _require(typed(row["document"], Contents).kind == row["kind"])
        check_stored(system, row["document"]["things"])
        _require(row["kind"] != SHOP or typed(row["document"]["details"], Listings))
        _require(row["kind"] != loot.KIND or typed(row["document"]["details"], loot.PileDetails))
    elif model is CatalogueEntry:
        entry = typed(row["document"], system.entry_type(row["kind"]))
        _require(entry.id == row["slug"] and (not isinstance(entry, Creature) or system.sheet(entry.sheet)))
    elif model is Encounter:
        place_validation.check_plan(system, row["stored_plan"])
    elif model is Place:
        place_validation.check_state(system, row["document"])
    elif model is StoredRecord:
        _require(typed(row["document"], KINDS[row["kind"]]).id == row["slug"])
    elif model is LogEntry:
        msgspec.convert([row["for_gm"], row["for_players"]], tuple[Line, Line | None])
    elif model is Fight:
        lists = [row[name] for name in ("ahead", "kept_dice", "piloted", "habits")]
        msgspec.convert(lists, tuple[list[int], list[Thrown], list[str], list[str]])
    elif model is KeptStunt:
        typed(row["document"], Terms)
    elif model is MapMark:
        msgspec.convert(row["points"], Points)
    elif model is Change:
        _validate_change(row)
        if row["kind"] in ("stage", "place", "layout"):
            place_validation.check_change(system, row["kind"], row["values"])
        elif row["kind"] in scene_validation.CHANGED_PATHS:
            scene_validation.check_change(row["kind"], row["values"])
    elif model is Procedure:
        msgspec.convert(row["sequel"], Document)
        _check_numbers(row["state"] or "{}", "its state")
    elif model is Defence:
        msgspec.convert(row["garrison"], dict[str, str])
    elif model is RollTable:
        _require(typed(row["document"], DiceTable).ways)
    elif model is Picture:
        _require(row["key"])


def validate_campaign(gm: Member) -> None:
    """Check, last of all, that the screens which the campaign will open on can be rendered."""
    fights = gm.campaign.fights.filter(is_open=True).exclude(head__compressed=b"").values_list("pk", flat=True)
    with as_damage("the state of its play"):
        # A place has no screen of its own while a fight is going on in it.
        place = ["place"] if (visit := current_visit(gm.campaign)) and not visit.open_fight else []
        for screen in ("home", "scene", *place, *[f"table:{id}" for id in fights]):
            Screen(gm.campaign, screen, set()).regions_for(gm)
