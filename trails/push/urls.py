from django.urls import path
from django.utils.translation import gettext_lazy as _

from players import menus

from . import api, pages

urlpatterns = [
    path("notifications", pages.notifications, name="notifications"),
    path("play/<slug:slug>/notifications", pages.notifications, name="world-notifications"),
    path("api/v1/push", api.Push.as_view(), name="api-push"),
    path("api/v1/push/<int:subscription_id>", api.OneSubscription.as_view(), name="api-push-subscription"),
]

menus.ACCOUNT.add(30, _("Notifications"), "notifications")
menus.WORLD.add(
    16,
    _("Notifications"),
    "world-notifications",
    lambda request, world: menus.players(request) and not world.practice,
)
