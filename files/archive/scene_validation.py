"""Whether an archive's scenes, and what it has on the stage, are sound. Any exception means that they aren't."""

import re
from collections import Counter
from typing import Any

import msgspec

from campaigns.acts.values import Values
from campaigns.models import Page
from campaigns.stage.showing import MAX_SHOWN
from evenings.scenes.cues import CHOICES
from evenings.scenes.models import HANDOUT, MAX_CUES, MAX_PEOPLE, MAX_SCENES, Cue, Scene, ScenePerson
from files.archive.zip_reader import Row
from rules.engine.errors import Malformed

_ENTRY = re.compile(r"\w{1,20}:[\w-]{1,80}")
_KEY = re.compile(r"[\w-]*", re.ASCII)
_MOST = {Scene: MAX_SCENES, ScenePerson: MAX_PEOPLE, Cue: MAX_CUES}
MODELS = tuple(_MOST)
CHANGED_PATHS = {"shown": "shown", "page": "audience", "presence": "is_present", "cue": "is_shown"}
"""By kind of record, the one path that its acts change."""


def check_shown(shown: Any) -> None:
    if len(shown) > MAX_SHOWN or not all(map(_ENTRY.fullmatch, msgspec.convert(shown, list[str]))):
        raise Malformed("It doesn't say what is on the stage.")


def check_change(kind: str, values: Values) -> None:
    (path,) = values
    if path != CHANGED_PATHS[kind]:
        raise ValueError
    for value in values[path]:
        if kind == "shown":
            check_shown(value)
        else:
            msgspec.convert(value, Page.Audience if kind == "page" else bool)


class SceneValidator:
    def __init__(self) -> None:
        self._counts: Counter[tuple[Any, Any]] = Counter()
        self._keys: set[tuple[Any, str]] = set()

    def check(self, model: Any, row: Row) -> None:
        model(**row).clean_fields(exclude=["campaign", "scene"])
        is_too_long = any(len(row.get(name, "")) > model._meta.get_field(name).max_length for name in _texts(model))
        if is_too_long or not _KEY.fullmatch(row.get("picture", "")) or (model, row["key"]) in self._keys:
            raise ValueError
        if model is Cue and row["kind"] not in (*CHOICES, HANDOUT):
            raise ValueError
        self._keys.add((model, row["key"]))
        if row.get("is_deleted"):
            return
        self._counts[group := (model, row.get("scene_id"))] += 1
        if self._counts[group] > _MOST[model]:
            raise Malformed(f"There are more than the limit of {_MOST[model]}.")


def _texts(model: Any) -> list[str]:
    """Django leaves the length of a long text to its form."""
    return [field.name for field in model._meta.fields if field.get_internal_type() == "TextField"]
