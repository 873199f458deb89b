"""Routes for the inbox, and for connecting campaigns to their groups' chats."""

from django.urls import path

from evenings.inbox import connection_views, views

urlpatterns = [path("server/messages/", connection_views.connections, name="connections")]
in_campaign = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/answered/", views.answered, name="answered-questions"),
    path("inbox/questions/", views.ask, name="ask-gm"),
    path("inbox/questions/<slug:key>/answer/", views.answer, name="answer-question"),
    path("inbox/questions/<slug:key>/put-away/", views.put_away, name="put-question-away"),
]
