from django.urls import path

from . import api, pages

urlpatterns = [
    path("atlas", pages.atlas, name="atlas"),
    path("atlas/start", pages.start, name="start-atlas"),
    path("api/v1/me/atlas", api.OwnAtlas.as_view(), name="api-atlas"),
    path("api/v1/me/atlas/growth", api.growth, name="api-atlas-growth"),
]
