from django.urls import path

from files.spreadsheets import views

urlpatterns = [
    path("spreadsheet/", views.begin, name="import-spreadsheet"),
    path("spreadsheet/read/", views.bring, name="read-spreadsheet"),
    path("spreadsheet/<slug:kind>.csv", views.template, name="spreadsheet-template"),
]
