from django.urls import path

from . import views

urlpatterns = [
    path("api/v1/worlds/<slug:slug>/tiles", views.tiles, name="api-tiles"),
    path("api/v1/worlds/<slug:slug>/tiles/<int:z>/<int:x>/<int:y>.png", views.tile, name="api-tile"),
]
