from django.urls import URLPattern, URLResolver, include, path

from files.maps import views as maps
from files.views import archives, characters

urlpatterns = [
    path("campaigns/import/", archives.bring, name="import-campaign"),
    path("progress/", archives.progress, name="progress"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("files/", archives.overview, name="files"),
    path("files/campaign.zip", archives.take, name="export-campaign"),
    path("files/characters/", characters.bring, name="import-character"),
    path("files/characters/<int:id>.json", characters.take, name="export-character"),
    path("files/encounters/upload/", maps.bring_encounter, name="import-encounter"),
    path("encounters/<int:id>/map/upload/", maps.bring_map, name="bring-map"),
    path("files/", include("files.spreadsheets.urls")),
    path("files/", include("files.lists.urls")),
]
