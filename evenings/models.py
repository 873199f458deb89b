"""The models of this app's parts, gathered for Django."""

from evenings.inbox.models import Connection, Question, Reminder, UnsentMessage
from evenings.recaps.models import Attendance, Recap, TurningPoint
from evenings.scenes.models import Cue, Scene, ScenePerson

__all__ = [
    "Attendance",
    "Connection",
    "Cue",
    "Question",
    "Recap",
    "Reminder",
    "Scene",
    "ScenePerson",
    "TurningPoint",
    "UnsentMessage",
]
