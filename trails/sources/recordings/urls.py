from django.urls import path

from . import api, pages

urlpatterns = [
    path("uploads", pages.uploads, name="uploads"),
    path("play/<slug:slug>/uploads", pages.uploads, name="world-uploads"),
    path("uploads/<int:upload_id>", pages.upload, name="upload"),
    path("api/v1/worlds/<slug:slug>/uploads", api.uploads, name="api-uploads"),
    path("api/v1/worlds/<slug:slug>/uploads/<int:upload_id>", api.OneUpload.as_view(), name="api-upload"),
]
