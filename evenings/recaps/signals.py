"""What other parts can hear of recaps."""

from django.dispatch import Signal

recap_shared = Signal()
"""Sent with `campaign` and `page`, within the command that first shares a recap with everyone."""
