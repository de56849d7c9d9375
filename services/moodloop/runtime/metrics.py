"""Prometheus metrics. None has a tenant as a label, since there can be any number of them."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()

_CALL_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

GATEWAY_SECONDS = Histogram(
    "moodloop_gateway_seconds", "Calls as clients see them.", ["method", "code"], buckets=_CALL_BUCKETS
)
RPC_SECONDS = Histogram("moodloop_rpc_seconds", "Calls within a service.", ["method", "code"], buckets=_CALL_BUCKETS)
JOB_SECONDS = Histogram(
    "moodloop_job_seconds",
    "Runs of jobs, which end as done, waiting, retried, refused or failed.",
    ["task", "outcome"],
    buckets=(0.05, 0.25, 1, 2.5, 10, 60, 300),
)
INFERENCE_SECONDS = Histogram(
    "moodloop_inference_seconds", "Batches through a network.", ["backend"], buckets=_CALL_BUCKETS
)
QUOTA_REFUSALS = Counter("moodloop_quota_refusals", "Calls and jobs that a quota stopped.", ["quota"])
QUEUE_LENGTH = Gauge("moodloop_queue_length", "Messages that wait for a worker.", ["queue"])
UNFINISHED_JOBS = Gauge("moodloop_unfinished_jobs", "Jobs that are queued, running or waiting for something.")
READY = Gauge("moodloop_ready", "1 while the process has all that it needs.")
