"""Routes for scenes, recaps and the inbox."""

from django.urls import URLPattern, URLResolver

from evenings.inbox import urls as inbox

urlpatterns = inbox.urlpatterns
in_campaign: list[URLPattern | URLResolver] = [*inbox.in_campaign]
