from django.urls import include, path

from . import api, pages, previews

world_pages = [
    path("leaderboards", pages.leaderboards, name="leaderboards"),
    path("profile", pages.own_profile, name="own-profile"),
    path("players/<int:player_id>", pages.player_profile, name="player-profile"),
    path("clans/<int:clan_id>", pages.clan_profile, name="clan-profile"),
    path("land/<slug:kind>/<int:owner_id>.png", previews.preview, name="land-preview"),
    path("feed", pages.news, name="feed"),
]
world_routes = [
    path("leaderboards", api.leaderboards, name="api-leaderboards"),
    path("profile", api.own_profile, name="api-own-profile"),
    path("players/<int:player_id>", api.player_profile, name="api-player-profile"),
    path("clans/<int:clan_id>", api.clan_profile, name="api-clan-profile"),
    path("feed", api.Feed.as_view(), name="api-feed"),
]

urlpatterns = [
    path("play/<slug:slug>/", include(world_pages)),
    path("api/v1/worlds/<slug:slug>/", include(world_routes)),
]
