"""An encounter as a file: the whole set-up, with the party as it was."""

import codecs

import msgspec

from rules.common.setup import FORMAT, ON_CALL, Setup
from rules.engine.errors import Illegal, Malformed
from rules.engine.maps import Square, square_name
from rules.registry import SYSTEMS

MAX_BYTES = 10 * 1024 * 1024


class _Stamp(msgspec.Struct):
    version: int = FORMAT


def written(setup: Setup) -> bytes:
    return msgspec.json.format(msgspec.json.encode(setup), indent=1) + b"\n"


def read(file: bytes) -> Setup:
    if len(file) > MAX_BYTES:
        raise Malformed(f"An encounter file can be {MAX_BYTES // 2**20} MB.")
    if not file.strip():
        raise Malformed("It is empty.")
    try:
        # Windows editors add a byte-order mark, and PowerShell writes UTF-16.
        text = file.decode("utf-16" if file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Stamp).version) > FORMAT:
            raise Malformed(f"It was exported by a newer Steel Age (format {version}). Upgrade to read it.")
        setup = msgspec.json.decode(text, type=Setup)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"It isn't an exported encounter: {error}.") from error
    _check(setup)
    return setup


def _check(setup: Setup) -> None:
    if setup.system not in SYSTEMS:
        raise Malformed(f"It is for “{setup.system}”, and the systems here are: {', '.join(SYSTEMS)}.")
    system = SYSTEMS[setup.system]
    if unknown := set(setup.switches) - {switch.id for switch in system.switches}:
        raise Malformed(f"{system.name} has no switch called {', '.join(sorted(unknown))}.")
    if len({entrant.id for entrant in setup.entrants}) < len(setup.entrants):
        raise Malformed("Two of its entrants have the same id.")
    if any(not -1000 <= value <= 1000 for wall in setup.map.walls for value in (*wall.start, *wall.end)):
        raise Malformed("One of its walls lies far outside the map.")
    if any(wall.start == wall.end for wall in setup.map.walls):
        raise Malformed("One of its walls ends where it starts.")
    standing: dict[Square, str] = {}
    for entrant in setup.entrants:
        if unknown := set(entrant.traits) - set(system.traits):
            raise Malformed(f"{entrant.name}: {system.name} has no trait called {', '.join(sorted(unknown))}.")
        if not entrant.wave:
            if entrant.at in standing:
                raise Illegal(f"{standing[entrant.at]} and {entrant.name} are both at {square_name(entrant.at)}.")
            standing[entrant.at] = entrant.name
        if not setup.map.holds(entrant.at):
            raise Illegal(f"{entrant.name} stands outside the map.")
        try:
            system.sheet(entrant.sheet)
        except Malformed as error:
            raise Malformed(f"{entrant.name}: {error}") from error
    if {entrant.side for entrant in setup.entrants if entrant.wave != ON_CALL} != {"party", "foes"}:
        raise Illegal("A fight needs someone on each side who doesn't wait for the GM's word.")
