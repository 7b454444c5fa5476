from django.urls import path

from . import api, pages

urlpatterns = [
    path("invitations/<slug:code>", pages.invitation, name="world-invitation"),
    path("api/v1/world-invitations/<slug:code>", api.invitation, name="api-world-invitation"),
    path("api/v1/worlds", api.worlds, name="api-worlds"),
    path("api/v1/worlds/<slug:slug>", api.world, name="api-world"),
    path("api/v1/worlds/<slug:slug>/events", api.events, name="api-events"),
    path("api/v1/worlds/<slug:slug>/land.geojson", api.land, name="api-land-export"),
]
