from django.urls import path

from . import files, pages, sharing

urlpatterns = [
    path("connections", pages.connections, name="connections"),
    path("connections/intervals", pages.connect, name="connect"),
    path("connections/intervals/check", pages.check, name="check-connection"),
    path("connections/intervals/delete", pages.disconnect, name="disconnect"),
    path("connections/sports", pages.choose_sports, name="choose-sports"),
    path("connections/uploads", sharing.take_shared, name="share-target"),
    path("track/files/<str:token>", files.take_file),
]
