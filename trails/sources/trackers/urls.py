from django.urls import path, re_path

from . import api, pages, routes

urlpatterns = [
    re_path(rf"^track/(?P<protocol>{'|'.join(routes.PROTOCOLS)})/?$", routes.track),
    path("devices", pages.devices, name="devices"),
    path("play/<slug:slug>/devices", pages.devices, name="world-devices"),
    path("devices/<int:device_id>/revoke", pages.revoke, name="revoke-device"),
    path("api/v1/worlds/<slug:slug>/devices", api.Devices.as_view(), name="api-devices"),
    path("api/v1/worlds/<slug:slug>/devices/<int:device_id>", api.OneDevice.as_view(), name="api-device"),
]
