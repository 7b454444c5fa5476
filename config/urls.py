from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog, set_language
from drf_spectacular.views import SpectacularJSONAPIView

from clans.urls import routes as clan_routes
from territory.rankings.clan_land import land_of

from . import errors, views
from .metrics import metrics

manifest = TemplateView.as_view(
    template_name="manifest.webmanifest", content_type="application/manifest+json"
)
service_worker = TemplateView.as_view(template_name="sw.js", content_type="text/javascript")

urlpatterns = [
    path("", views.landing, name="landing"),
    path("worlds", views.worlds, name="worlds"),
    path("more", views.more, name="more"),
    path("play", views.play_outside, name="play-outside"),
    path("play/<slug:slug>", views.play, name="play"),
    path("", include("trails.privacy.urls")),
    path("", include("trails.sources.api.urls")),
    path("", include("trails.sources.connections.urls")),
    path("", include("trails.sources.trackers.urls")),
    path("", include("trails.sources.recordings.urls")),
    path("", include("trails.sources.archives.urls")),
    path("", include("trails.atlas.urls")),
    path("", include("trails.plans.urls")),
    path("", include("trails.logbook.urls")),
    path("", include("trails.matches.urls")),
    path("", include("trails.progress.urls")),
    path("", include("territory.matches.pages.urls")),
    path("", include("territory.push.urls")),
    path("", include("territory.rankings.urls")),
    path("", include("territory.moderation.urls")),
    path("", include("territory.seasons.urls")),
    path("", include("territory.overview.urls")),
    path("", include("territory.worlds.urls")),
    path("", include(clan_routes(land_of))),
    path("", include("players.urls")),
    path("metrics", metrics, name="metrics"),
    path("admin/", admin.site.urls),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("healthz", views.healthz, name="healthz"),
    path("jsi18n.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    path("language", set_language, name="set_language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("sw.js", service_worker, name="service-worker"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
