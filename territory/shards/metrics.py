"""The figures of play, as Prometheus takes them."""

from collections.abc import Iterator
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString

from config.lib.broker import BROKER_ERRORS
from territory.models import PlayedCommand

from . import meters
from .plan import current_plan


def play_metrics() -> Iterator[Metric]:
    yield from _from_database()
    try:
        counts = list(_from_broker())
    except BROKER_ERRORS:
        counts = []
    yield GaugeMetricFamily("jintori_broker_up", "Whether the broker answers.", float(bool(counts)))
    yield from counts


def _from_database() -> Iterator[Metric]:
    backlogs = meters.backlogs()
    queued = GaugeMetricFamily("jintori_backlog_commands", "Commands that wait.", labels=["shard"])
    delay = GaugeMetricFamily("jintori_backlog_seconds", "How long the oldest has waited.", labels=["shard"])
    for shard in sorted(current_plan().numbers):
        backlog = backlogs.get(shard, meters.Backlog())
        queued.add_metric([str(shard)], backlog.commands)
        delay.add_metric([str(shard)], backlog.delay)
    failed = PlayedCommand.objects.filter(result=PlayedCommand.Result.FAILED).count()
    yield from (queued, delay)
    yield GaugeMetricFamily(
        "jintori_set_aside_commands", "Commands that crashed, while they are kept.", failed
    )


def _from_broker() -> Iterator[Metric]:
    counts = meters.counted()
    played = CounterMetricFamily("jintori_commands", "Commands by how they ended.", labels=["result"])
    for result in PlayedCommand.Result.values:
        played.add_metric([result], counts[f"result:{result}"])
    yield played
    yield _histogram(counts, "delay", "From a command's arrival until it is stored as played.")
    yield _histogram(counts, "capture", "The rules' time for a command by which land changed hands.")
    yield GaugeMetricFamily("jintori_sockets", "Open sockets, in all web processes.", meters.open_sockets())


def _histogram(counts: dict[str, float], name: str, text: str) -> Metric:
    totals = accumulate(counts[f"{name}:{index}"] for index in range(len(meters.BOUNDS)))
    buckets = list(zip(map(floatToGoString, meters.BOUNDS), totals, strict=True))
    return HistogramMetricFamily(f"jintori_{name}_seconds", text, buckets, counts[f"{name}:sum"])
