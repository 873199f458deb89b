"""Routes for importing a spreadsheet."""

from django.urls import path

from files.spreadsheets import views

urlpatterns = [
    path("spreadsheet/", views.import_page, name="import-spreadsheet"),
    path("spreadsheet/read/", views.preview_or_import, name="read-spreadsheet"),
    path("spreadsheet/<slug:kind>.csv", views.template, name="spreadsheet-template"),
]
