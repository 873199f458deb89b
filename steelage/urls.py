from django.urls import URLPattern, URLResolver, include, path

from campaigns import urls as campaigns
from steelage import views

in_campaign: list[URLPattern | URLResolver] = [
    *campaigns.in_campaign,
    path("", include("characters.urls")),
    path("", include("encounters.urls")),
]
urlpatterns = [
    *campaigns.urlpatterns,
    path("campaigns/<int:campaign>/", include(in_campaign)),
    path("demo/", views.demo, name="demo"),
    path("healthz", views.health, name="health"),
]
handler403 = "campaigns.errors.forbidden"
