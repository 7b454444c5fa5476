from django.urls import path
from django.utils.translation import gettext_lazy as _

from players import menus

from . import pages

urlpatterns = [
    path("outings/", pages.outings, name="outings"),
    path("outings/<int:key>/", pages.outing, name="outing"),
]

menus.SITE.add(20, _("Outings"), "outings", menus.players)
