from django.urls import path
from django.utils.translation import gettext_lazy as _

from players import menus

from . import views

urlpatterns = [
    path("play/<slug:slug>/seasons", views.seasons, name="seasons"),
    path("play/<slug:slug>/seasons/<int:number>", views.season, name="season"),
    path("api/v1/worlds/<slug:slug>/seasons/<int:number>/land.geojson", views.land, name="api-season-land"),
    path("api/v1/worlds/<slug:slug>/warnings", views.warnings, name="api-warnings"),
]

menus.WORLD.add(
    35,
    _("Seasons and fading"),
    "seasons",
    lambda request, world: world.fade_days or world.season_ends_at or world.seasons.exists(),
)
