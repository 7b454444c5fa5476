from django.urls import path

from . import views

urlpatterns = [
    path("play/<slug:slug>/seasons", views.seasons, name="seasons"),
    path("play/<slug:slug>/seasons/<int:number>", views.season, name="season"),
    path("api/v1/worlds/<slug:slug>/seasons/<int:number>/land.geojson", views.land, name="api-season-land"),
    path("api/v1/worlds/<slug:slug>/warnings", views.warnings, name="api-warnings"),
]
