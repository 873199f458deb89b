"""Routes for recaps. One is known by its page's id."""

from django.urls import path

from evenings.recaps import views

in_campaign = [
    path("end-evening/", views.end_evening, name="end-evening"),
    path("journal/<int:id>/turning-points/", views.progress, name="recap-progress"),
    path("journal/<int:id>/share-recap/", views.share, name="share-recap"),
    path("since/", views.since, name="since"),
    path("since/dismiss/", views.dismiss, name="dismiss-since"),
]
