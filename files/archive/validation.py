"""Whether what an archive holds is a campaign that every page can show."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from campaigns.live.screens import Screen
from campaigns.models import Campaign, LogEntry, Member, Picture, RollTable
from characters.models import CatalogueEntry, Character, Edit
from characters.profile import Profile
from encounters.exports import check_map
from encounters.models import Encounter
from encounters.plans import Plan
from files.archive import number_limits
from files.archive.zip_reader import MAX_ROW, Row, damaged
from holdings.models import Defence, Passage, StoredRecord
from play.fights.fog_of_war import FogState
from play.maps.backdrop import Backdrop
from play.models import Fight, Procedure, Revision
from rules.common.documents import typed
from rules.common.entries import Creature
from rules.common.holdings.records import KINDS
from rules.common.roll_tables.table import DiceTable
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.engine.events import Line
from rules.engine.kept_dice import Thrown
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS, AnySystem

_KEY = re.compile(r"[\w-]{1,80}", re.ASCII)


@contextmanager
def _as_damage(what: str) -> Iterator[None]:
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


def validate_rows(manifest: Document, rows: dict[Any, dict[int, Row]]) -> None:
    system = SYSTEMS[manifest["system"]]
    with _as_damage("its campaign"):
        (campaign,) = rows[Campaign].values()
        _require(campaign["system_id"] == system.id and manifest["gm"] in rows[Member])
        _require(set(typed(campaign["switches"], list[str])) <= {switch.id for switch in system.switches})
        typed(campaign["options"], system.options_type)
    with _as_damage("its calendar"):
        reached = [passage["last_day"] for passage in rows[Passage].values()]
        number_limits.check_calendar(campaign["clock"], reached[-1] if reached else 1)
    maps: dict[int, BattleMap] = {}
    for model, held in rows.items():
        with _as_damage(f"one of its {model._meta.verbose_name_plural}"):
            for id, row in held.items():
                if model is Fight:
                    _check_numbers(row["stored_map"], "its map")
                    maps[id] = msgspec.json.decode(row["stored_map"], type=BattleMap)
                    check_map(maps[id])
                    _require(not row.get("stored_backdrop") or typed(row["stored_backdrop"], Backdrop))
                    _require(rows[Revision][row["head_id"]]["fight_id"] == id)
                elif model is Revision:
                    _validate_revision(system, id, row, maps[row["fight_id"]], rows[Revision])
                _validate_row(system, model, row)


def _validate_revision(system: AnySystem, id: int, row: Row, map: BattleMap, others: dict[int, Row]) -> None:
    # An undo walks up the parents, and must reach the top.
    parent = row["parent_id"]
    _require(parent is None or (parent < id and others[parent]["fight_id"] == row["fight_id"]))
    # It is empty if the server that made the archive couldn't read it.
    if row["compressed"]:
        inflating = zlib.decompressobj()
        state = inflating.decompress(row["compressed"], MAX_ROW)
        _require(inflating.eof)
        _check_numbers(state, "its state")
        system.codec.load(state, map)
    msgspec.convert(row["dice"], list[Thrown])
    typed(row.get("stored_shroud", {}), FogState)


def _validate_row(system: AnySystem, model: Any, row: Row) -> None:
    _require(all(_KEY.fullmatch(row[name]) for name in ("slug", "piece", "key") if name in row))
    if model is Character:
        _require(not (key := typed(row["document"]["profile"], Profile).portrait) or _KEY.fullmatch(key))
        sections = [section.key for section in system.sections(system.sheet(row["document"]["sheet"]))]
        _require(row["stage"] in ("", "identity", "review", *sections))
    elif model is CatalogueEntry:
        entry = typed(row["document"], system.entry_type(row["kind"]))
        _require(entry.id == row["slug"] and (not isinstance(entry, Creature) or system.sheet(entry.sheet)))
    elif model is Encounter:
        check_map((plan := typed(row["stored_plan"], Plan)).map)
        for entrant in plan.entrants:
            system.sheet(entrant.sheet)
    elif model is StoredRecord:
        _require(typed(row["document"], KINDS[row["kind"]]).id == row["slug"])
    elif model is LogEntry:
        msgspec.convert([row["for_gm"], row["for_players"]], tuple[Line, Line | None])
    elif model is Fight:
        lists = [row[name] for name in ("ahead", "kept_dice", "piloted", "habits")]
        msgspec.convert(lists, tuple[list[int], list[Thrown], list[str], list[str]])
    elif model in (Edit, Passage):
        msgspec.convert(row["changes"], dict[str, tuple[Any, Any]])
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
    with _as_damage("the state of its play"):
        for screen in ("home", *[f"table:{id}" for id in fights]):
            Screen(gm.campaign, screen, set()).regions_for(gm)
