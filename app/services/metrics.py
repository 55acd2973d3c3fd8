"""Prometheus metrics. With several workers they are added up across the processes."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

MATCHES = Counter("hemloch_matches_created", "Matches created", ["mode"])
MOVES = Counter("hemloch_moves", "Moves acknowledged")
REFUSALS = Counter("hemloch_refusals", "Requests refused", ["code"])
STREAMS = Gauge("hemloch_streams", "Event streams open", multiprocess_mode="livesum")
REQUESTS = Histogram(
    "hemloch_request_seconds",
    "Time until a response starts",
    ["method", "route", "status"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
)


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
