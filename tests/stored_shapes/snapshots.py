"""What is stored, and how it differs from the committed snapshot."""

import json
from pathlib import Path
from typing import Any

from encounters.exports import EncounterFile
from files.character_files import CharacterFile
from files.lists.catalogue_files import CatalogueFile
from files.upgrading import STORED
from rules.common.documents import plain
from rules.common.entries import Entry
from rules.common.holdings.records import KINDS, Record
from rules.common.upgrades import UPGRADES as SHARED_UPGRADES
from rules.engine.fight_state import FightState, Gathered
from rules.engine.maps import BattleMap
from rules.engine.steps import Question
from rules.engine.upgrading import Upgrader, versions_in
from rules.registry import SYSTEMS
from tests.stored_shapes.comparing import breaks
from tests.stored_shapes.describing import Shapes

REFRESH = "python -m tests.stored_shapes"
# A root's own holders, by the word that it starts with. An upgrade of one of them reaches it too.
_HELD_BY = {"step": [FightState], "answer": [FightState, Gathered], "entry": [Entry], "record": [Record]}


def subclasses(base):
    return {one for child in base.__subclasses__() for one in (child, *subclasses(child))}


def _answers(system):
    packages = (type(system).__module__.rpartition(".")[0] + ".", "rules.common.", "rules.engine.")
    asked = [one for one in subclasses(Question) if one.__module__.startswith(packages) and hasattr(one, "purpose")]
    answers = {}
    for question in asked:
        if answers.setdefault(f"answer {question.purpose}", question.answer_type) != question.answer_type:
            raise TypeError(f'Two questions have the purpose "{question.purpose}", and answers of different types.')
    return dict(sorted(answers.items()))


def _roots_of(system):
    return {
        "sheet": system.sheet_type,
        "options": system.options_type,
        **{f"entry {kind.kind}": kind for kind in system.entry_types},
        "fight": FightState[system.board_type, Any],
        **{f"step {tag}": step for tag, step in sorted(system.codec.steps.items())},
        **_answers(system),
    }


def _shared_roots():
    return {
        **{f"record {name}": kind for name, kind in KINDS.items()},
        **{
            f"column {model._meta.model_name} {name}": kind
            for model, stored in STORED.items()
            for name, kind in stored.columns.items()
            if kind
        },
        "column fight stored_map": BattleMap,
        "file character": CharacterFile,
        "file catalogue": CatalogueFile,
        "file encounter": EncounterFile,
    }


class Snapshot:
    """One system's. With no system, it is of what the web apps store for all of them."""

    def __init__(self, system=None):
        self.name = system.id if system else "shared"
        self.file = Path(__file__).with_name(f"{self.name}.json")
        self.upgrader = system.upgrader if system else Upgrader(SHARED_UPGRADES, [], {})
        self.shapes = Shapes(_roots_of(system) if system else _shared_roots())
        self.committed = json.loads(self.file.read_text()) if self.file.exists() else {}
        self.versions = versions_in(self.committed.pop("versions", {}))

    def unmet(self):
        """The changes that would leave stored state unreadable, and that no new upgrade is about."""
        upgrades, found = self.upgrader.since(self.versions), {}
        for one in breaks(self.committed, self.shapes.entries):
            holders = [*_HELD_BY.get(one.root.split()[1], ()), *map(self.shapes.structs.get, one.holders)]
            if not any(upgrade.applies_to(holder) for upgrade in upgrades for holder in holders):
                found[f"{one.where} {one.why}"] = None
        return list(found)

    def objection(self):
        if not (unmet := self.unmet()):
            return ""
        return (
            f"What is stored ({self.name}) would no longer open:\n  " + "\n  ".join(unmet) + "\n"
            "Take the change back, or add an Upgrade of that struct to the end of UPGRADES, in "
            f"rules/<system>/upgrades.py or, if systems share it, rules/common/upgrades.py. Then run: {REFRESH}"
        )

    def is_stale(self):
        """Renaming a class changes only a label, and needs no refresh."""
        old, new = self.committed, self.shapes.entries
        return self.versions != self.upgrader.versions or any(breaks(old, new)) or any(breaks(new, old))

    def refresh(self):
        """A line for each field, so that two people's changes merge."""
        entries = dict(sorted(self.shapes.entries.items())) | {"versions": plain(self.upgrader.versions)}
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
        self.file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def snapshots():
    return [Snapshot(), *map(Snapshot, SYSTEMS.values())]
