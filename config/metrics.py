"""The page that Prometheus reads."""

from collections.abc import Iterator

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from territory.overview import painter
from territory.shards.metrics import play_metrics
from trails.fairplay import unread


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(sent, f"Bearer {token}")) and not request.user.is_superuser:
        raise Http404
    return HttpResponse(generate_latest(Server()), content_type=CONTENT_TYPE_LATEST)


class Server(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from play_metrics()
        yield GaugeMetricFamily(
            "jintori_tiles_behind_seconds", "The oldest unpainted change.", painter.behind_s()
        )
        yield GaugeMetricFamily("jintori_patrol_behind_seconds", "The oldest unread fix.", unread.behind_s())
