from django.urls import path

from encounters.views import encounters, table

urlpatterns = [
    path("encounters/", encounters.encounters, name="encounters"),
    path("encounters/<int:id>/start/", encounters.start, name="start-fight"),
    path("fights/<int:id>/", table.table, name="table"),
    path("fights/<int:id>/answer/", table.answer, name="answer"),
    path("fights/<int:id>/rulings/", table.rulings, name="rulings"),
    path("fights/<int:id>/rulings/<slug:key>/", table.ruling, name="ruling"),
]
