from django.urls import path

from . import api

urlpatterns = [path("api/v1/me/atlas/imports", api.Imports.as_view(), name="api-atlas-imports")]
