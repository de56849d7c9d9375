"""How one of our processes connects to the replicas of another."""

import json
from typing import Any

from moodloop.runtime.settings import Settings
from moodloop.runtime.tls import SERVICE_NAME


def replica_options(settings: Settings, service_config: dict[str, Any]) -> list[tuple[str, Any]]:
    """Spread calls over every address that a name resolves to, and find a replica again soon."""
    config: dict[str, Any] = service_config | {"loadBalancingConfig": [{"round_robin": {}}]}
    options = [
        ("grpc.service_config", json.dumps(config)),
        ("grpc.enable_http_proxy", 0),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 1000),
        ("grpc.dns_min_time_between_resolutions_ms", 2000),
        ("grpc.max_send_message_length", -1),
        ("grpc.max_receive_message_length", -1),
    ]
    return [*options, ("grpc.default_authority", SERVICE_NAME)] if settings.service_tls_dir else options
