"""Taking acts back, through the dialog that people use."""

from campaigns.models import Act
from tests.forms import OpenForm, words


def last_act(visitor, **filters):
    return Act.objects.standing().filter(campaign=visitor.member.campaign_id, is_final=False, **filters).last()


def offer(visitor, act=None):
    """What the dialog says."""
    return words(visitor.visit("take-back", (act or last_act(visitor)).key))


def take_back(visitor, act=None):
    """The act alone, by default the latest. If more would go, the dialog comes back with status 422."""
    return visitor.command("take-back", (act or last_act(visitor)).key)


def take_back_with_dependents(visitor, act=None):
    return OpenForm(visitor, visitor.url("take-back", (act or last_act(visitor)).key)).save()
