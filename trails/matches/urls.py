from django.urls import include, path

from .api import clock, matches, players, results

match_routes = [
    path("teams/<int:team_id>", matches.team, name="api-match-team"),
    path("teams/<int:team_id>/code", matches.team_code, name="api-match-team-code"),
    path("watch-code", matches.watch_code, name="api-match-watch-code"),
    path("again", matches.again, name="api-match-again"),
    path("start", clock.Start.as_view(), name="api-match-start"),
    path("pause", clock.pause, name="api-match-pause"),
    path("resume", clock.resume, name="api-match-resume"),
    path("extend", clock.extend, name="api-match-extend"),
    path("finish", clock.finish, name="api-match-finish"),
    path("message", clock.message, name="api-match-message"),
    path("me", players.me, name="api-match-me"),
    path("players", players.players, name="api-match-players"),
    path("players/<int:entrant_id>", players.OnePlayer.as_view(), name="api-match-player"),
    path("guests", players.guests, name="api-match-guests"),
    path("results", results.figures, name="api-match-results"),
    path("results.csv", results.table, name="api-match-csv"),
    path("timelapse", results.frames, name="api-match-timelapse"),
]

urlpatterns = [
    path("api/v1/matches", matches.Matches.as_view(), name="api-matches"),
    path("api/v1/matches/<slug:slug>", matches.OneMatch.as_view(), name="api-match"),
    path("api/v1/matches/<slug:slug>/", include(match_routes)),
    path("api/v1/team-codes/<slug:code>", players.TeamCode.as_view(), name="api-team-code"),
]
