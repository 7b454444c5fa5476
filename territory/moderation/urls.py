from django.urls import path

from . import api

urlpatterns = [path("api/v1/reports", api.reports, name="api-reports")]
