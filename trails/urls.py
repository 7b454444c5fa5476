from django.urls import include, path

from .api import views

world_routes = [
    path("moves", views.moves, name="api-moves"),
    path("fixes", views.fixes, name="api-fixes"),
    path("me", views.me, name="api-standing"),
    path("events", views.events, name="api-events"),
    path("outlook", views.outlook, name="api-outlook"),
]

urlpatterns = [
    path("api/v1/worlds", views.worlds, name="api-worlds"),
    path("api/v1/worlds/<slug:slug>", views.world, name="api-world"),
    path("api/v1/worlds/<slug:slug>/", include(world_routes)),
]
