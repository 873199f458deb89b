from django.urls import include, path

from files.views import archives, characters

urlpatterns = [
    path("campaigns/import/", archives.bring, name="import-campaign"),
    path("progress/", archives.progress, name="progress"),
]
in_campaign = [
    path("files/", archives.overview, name="files"),
    path("files/campaign.zip", archives.take, name="export-campaign"),
    path("files/characters/", characters.bring, name="import-character"),
    path("files/characters/<int:id>.json", characters.take, name="export-character"),
    path("files/", include("files.spreadsheets.urls")),
    path("files/", include("files.lists.urls")),
]
