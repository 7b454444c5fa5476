from django.urls import path
from django.utils.translation import gettext_lazy as _

from players import menus

from . import api

urlpatterns = [path("api/v1/reports", api.reports, name="api-reports")]

menus.WORLD.add(
    90,
    _("Edit the map"),
    "admin:moderation_map",
    lambda request, _: request.user.has_perm("moderation.add_edit"),
)
