"""Routes for the stage, and for the place that is on it."""

from django.urls import URLPattern, URLResolver, include, path

from places.views import exploring, stage

of_place = [
    path("walk/", exploring.walk, name="walk"),
    path("card/", exploring.card, name="place-card"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("place/", include(of_place)),
    path("stage/", stage.stage, name="stage"),
    path("encounters/<int:id>/go/", stage.go_there, name="go-there"),
]
