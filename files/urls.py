"""Routes for imports and exports."""

from django.urls import URLPattern, URLResolver, include, path

from files.adventures import views as adventures
from files.maps import views as maps
from files.views import archives, characters

urlpatterns = [
    path("campaigns/import/", archives.upload_archive, name="import-campaign"),
    path("campaigns/adventure/", adventures.start, name="start-adventure"),
    path("progress/", archives.progress, name="progress"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("files/", archives.overview, name="files"),
    path("files/campaign.zip", archives.download_archive, name="export-campaign"),
    path("files/adventure/", adventures.export, name="export-adventure"),
    path("files/adventure/upload/", adventures.bring_in, name="import-adventure"),
    path("files/characters/", characters.upload_character, name="import-character"),
    path("files/characters/<int:id>.json", characters.download_character, name="export-character"),
    path("files/encounters/upload/", maps.import_encounter, name="import-encounter"),
    path("encounters/<int:id>/map/upload/", maps.import_map, name="bring-map"),
    path("files/", include("files.spreadsheets.urls")),
    path("files/", include("files.lists.urls")),
]
