from django.urls import include, path

from . import views

world_routes = [
    path("moves", views.moves, name="api-moves"),
    path("fixes", views.fixes, name="api-fixes"),
    path("me", views.me, name="api-standing"),
    path("outlook", views.outlook, name="api-outlook"),
]

urlpatterns = [
    path("api/v1/worlds/<slug:slug>/", include(world_routes)),
]
