from django.urls import path
from django.utils.translation import gettext_lazy as _

from players import menus

from . import api, pages
from .exports import api as exports

urlpatterns = [
    path("uploads", pages.uploads, name="uploads"),
    path("play/<slug:slug>/uploads", pages.uploads, name="world-uploads"),
    path("uploads/<int:upload_id>", pages.upload, name="upload"),
    path("api/v1/worlds/<slug:slug>/uploads", api.uploads, name="api-uploads"),
    path("api/v1/worlds/<slug:slug>/uploads/<int:upload_id>", api.OneUpload.as_view(), name="api-upload"),
    path("api/v1/worlds/<slug:slug>/land.geojson", exports.land, name="api-land-export"),
    path("api/v1/worlds/<slug:slug>/walks.gpx", exports.walks, name="api-walks-export"),
]

menus.ACCOUNT.add(41, _("Recordings and photos"), "uploads")
menus.WORLD.add(41, _("Recordings and photos"), "world-uploads", menus.players)
