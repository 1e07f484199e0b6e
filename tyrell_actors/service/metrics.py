"""What `/metrics` reports. Each service has its own registry."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from tyrell_actors.service.mirror import traffic
from tyrell_actors.world import World

_BUCKETS = (0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5)


class Metrics:
    def __init__(self, world: World) -> None:
        registry = self.registry = CollectorRegistry()
        registry.register(_WorldCollector(world))
        self.clock_lag = Gauge(
            "tyrell_clock_lag_seconds", "Real time that the clock is behind.", registry=registry
        )
        self.step_seconds = Histogram(
            "tyrell_step_seconds", "One slice of simulation.", buckets=_BUCKETS, registry=registry
        )
        self.commit_seconds = Histogram(
            "tyrell_commit_seconds", "One write to disk.", buckets=_BUCKETS, registry=registry
        )
        self.calls = Counter("tyrell_calls", "Calls received.", registry=registry)
        self.errors = Counter("tyrell_call_errors", "Calls that failed.", registry=registry)
        self.connections = Gauge("tyrell_connections", "Clients connected.", registry=registry)
        self.dropped = Counter(
            "tyrell_clients_dropped", "Clients dropped for being slow.", registry=registry
        )


class _WorldCollector(Collector):
    def __init__(self, world: World) -> None:
        self._world = world

    def collect(self) -> Iterator[Metric]:
        world = self._world
        rows, counts = world.regions(), traffic(world._engine)
        yield GaugeMetricFamily("tyrell_game_minutes", "The world's clock.", world.now)
        yield GaugeMetricFamily("tyrell_speed", "The clock's speed.", world.speed)
        restarts = sum(host.restarts for host in world._engine.cluster.hosts.all)
        yield CounterMetricFamily("tyrell_worker_restarts", "Workers replaced.", restarts)
        people = GaugeMetricFamily("tyrell_region_people", "People owned.", labels=["region"])
        events = CounterMetricFamily("tyrell_region_events", "Events handled.", labels=["region"])
        mail = CounterMetricFamily("tyrell_region_mail", "Envelopes sent.", labels=["region"])
        for row in rows:
            people.add_metric([row.id], row.people)
            events.add_metric([row.id], counts[row.id].events)
            mail.add_metric([row.id], counts[row.id].mail)
        yield from (people, events, mail)
