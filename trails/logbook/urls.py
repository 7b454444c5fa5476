from django.urls import include, path

from . import api, pages

world_routes = [
    path("walks.gpx", api.walks, name="api-walks-export"),
    path("outings", api.outings, name="api-outings"),
    path("outings/end", api.end, name="api-outings-end"),
    path("outings/open", api.current, name="api-outings-open"),
    path("outings/<int:key>", api.OneOuting.as_view(), name="api-outing"),
]

urlpatterns = [
    path("outings/", pages.outings, name="outings"),
    path("outings/<int:key>/", pages.outing, name="outing"),
    path("api/v1/worlds/<slug:slug>/", include(world_routes)),
    path("api/v1/me/doorsteps", api.own_doorsteps, name="api-doorsteps"),
    path("api/v1/me/doorsteps/<int:doorstep_id>", api.mark_doorstep, name="api-doorstep"),
]
