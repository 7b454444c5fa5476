from django.urls import path

from . import pages

urlpatterns = [
    path("progress", pages.progress, name="progress"),
    path("clans/<int:clan_id>/goal", pages.clan_goal, name="clan-goal"),
]
