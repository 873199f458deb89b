"""How a higher app follows the journal."""

from django.dispatch import Signal

page_renamed = Signal()
"""Sent with the saved `page` and its `old_key`, the `title_key` that it had."""
