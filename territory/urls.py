from django.urls import path

from .shards.metrics import metrics

urlpatterns = [path("metrics", metrics, name="metrics")]
