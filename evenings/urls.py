"""Routes for scenes, recaps and the inbox."""

from django.urls import URLPattern, URLResolver

from evenings.inbox import urls as inbox
from evenings.recaps import urls as recaps
from evenings.scenes import urls as scenes

urlpatterns = inbox.urlpatterns
in_campaign: list[URLPattern | URLResolver] = [*recaps.in_campaign, *inbox.in_campaign, *scenes.in_campaign]
