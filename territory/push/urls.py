from django.urls import path

from . import api, pages

urlpatterns = [
    path("notifications", pages.notifications, name="notifications"),
    path("play/<slug:slug>/notifications", pages.notifications, name="world-notifications"),
    path("api/v1/push", api.Push.as_view(), name="api-push"),
    path("api/v1/push/<int:subscription_id>", api.OneSubscription.as_view(), name="api-push-subscription"),
]
