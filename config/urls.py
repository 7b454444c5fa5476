from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog, set_language
from drf_spectacular.views import SpectacularJSONAPIView

from clans.reading import requests_for_leader
from players import menus
from players.admin_site import may_enter

from . import errors, views

manifest = TemplateView.as_view(
    template_name="manifest.webmanifest", content_type="application/manifest+json"
)
service_worker = TemplateView.as_view(template_name="sw.js", content_type="text/javascript")

urlpatterns = [
    path("", views.landing, name="landing"),
    path("play", views.play_outside, name="play-outside"),
    path("play/<slug:slug>", views.play, name="play"),
    *(path("", include(f"{app}.urls")) for app in settings.GAME_APPS),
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

menus.SITE.add(10, _("Worlds"), "landing")
menus.SITE.add(
    70,
    _("Admin"),
    "admin:index",
    lambda request: may_enter(request.user),
    waiting=lambda request: requests_for_leader(request.user),
)
menus.SITE.add(80, _("Account"), "account", menus.players)
menus.SITE.add(80, _("Log in"), "account_login", menus.visitors)
menus.SITE.add(
    90, _("Sign up"), "account_signup", lambda request: settings.SIGNUP_OPEN and menus.visitors(request)
)
