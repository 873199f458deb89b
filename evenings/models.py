"""The models of this app's parts, gathered for Django."""

from evenings.inbox.models import Connection, Question, Reminder

__all__ = ["Connection", "Question", "Reminder"]
