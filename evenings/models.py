"""The models of this app's parts, gathered for Django."""

from evenings.inbox.models import Connection, Question, Reminder
from evenings.recaps.models import Attendance, Recap, TurningPoint

__all__ = ["Attendance", "Connection", "Question", "Recap", "Reminder", "TurningPoint"]
