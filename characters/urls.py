from django.urls import path

from characters import views

urlpatterns = [path("characters/<int:id>/", views.sheet, name="character")]
