"""Routes for scenes, recaps and the inbox."""

from django.urls import URLPattern, URLResolver

in_campaign: list[URLPattern | URLResolver] = []
