from django.urls import include, path

from . import api, pages

world_routes = [
    path("plans", api.Plans.as_view(), name="api-plans"),
    path("plans/estimate", api.estimate, name="api-plans-estimate"),
    path("plans/suggestions", api.suggestions, name="api-plans-suggestions"),
    path("plans/<int:plan_id>", api.OnePlan.as_view(), name="api-plan"),
    path("plans/<int:plan_id>/course.gpx", api.course, name="api-plan-course"),
]

urlpatterns = [
    path("plans/", pages.planner, name="planner"),
    path("plans/<slug:slug>/", pages.planner, name="world-planner"),
    path("api/v1/worlds/<slug:slug>/", include(world_routes)),
]
