"""Routes for the catalogue, the ledger and the log as files."""

from django.urls import path

from files.lists import rows, views

urlpatterns = [
    path("catalogue.json", views.download_list, name="export-catalogue"),
    path("catalogue/upload/", views.import_catalogue, name="import-catalogue"),
    path("catalogue.csv", views.as_csv, {"title": "catalogue", "rows": rows.catalogue}, name="catalogue-csv"),
    path("ledger.csv", views.as_csv, {"title": "ledger", "rows": rows.ledger}, name="ledger-csv"),
    path("log.csv", views.as_csv, {"title": "log", "rows": rows.whole_log}, name="log-csv"),
]
