"""The root routes and the error handlers."""

from django.urls import URLPattern, URLResolver, include, path

from campaigns import urls as campaigns
from encounters import urls as encounters
from evenings import urls as evenings
from files import urls as files
from places import urls as places
from play import urls as play
from steelage import views

in_campaign: list[URLPattern | URLResolver] = [
    *play.in_campaign,
    *places.in_campaign,
    *campaigns.in_campaign,
    path("", include("characters.urls")),
    *encounters.in_campaign,
    *evenings.in_campaign,
    *files.in_campaign,
    path("stat-blocks/<slug:where>/", include("play.stat_blocks.urls")),
    path("holdings/", include("holdings.urls")),
]
urlpatterns = [
    # Routes are tried in order, so a move's comes first.
    path("campaigns/<int:campaign>/", include(in_campaign)),
    *campaigns.urlpatterns,
    *play.urlpatterns,
    *places.urlpatterns,
    *evenings.urlpatterns,
    *files.urlpatterns,
    path("demo/", views.demo, name="demo"),
    path("healthz", views.health, name="health"),
]
handler403 = "campaigns.web.errors.forbidden"
handler500 = "campaigns.web.errors.internal_error"
