from django.urls import path

from . import api, pages

# Pages under /account stay open to a suspended player.
urlpatterns = [
    path("account/privacy", pages.privacy, name="privacy"),
    path("account/quiet-zones/<int:zone_id>/remove", pages.remove_zone, name="remove-quiet-zone"),
    path("account/quiet-zones/<int:zone_id>/land", pages.zone_land, name="quiet-zone-land"),
    path("account/data", pages.download, name="download-data"),
    path("account/delete", pages.delete_account, name="delete-account"),
    path("api/v1/me/quiet-zones", api.Zones.as_view(), name="api-quiet-zones"),
    path("api/v1/me/quiet-zones/<int:zone_id>", api.zone, name="api-quiet-zone"),
    path("api/v1/me/quiet-zones/<int:zone_id>/land", api.ZoneLand.as_view(), name="api-quiet-zone-land"),
    path("api/v1/me/data", api.data, name="api-data"),
    path("api/v1/me/deletion", api.deletion, name="api-deletion"),
]
