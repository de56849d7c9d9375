"""Which calls gRPC may send again after UNAVAILABLE, as a service config. This file is not generated."""

from typing import Any

_RETRIED = {
    "maxAttempts": 3,
    "initialBackoff": "0.05s",
    "maxBackoff": "0.5s",
    "backoffMultiplier": 3,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
# Each of these makes a secret that a second call cannot return, or is a stream too long to keep.
_NOT_RETRIED = [
    *(
        {"service": "moodloop.v1.TenantService", "method": name}
        for name in ("CreateTenant", "CreateTenantKey", "CreateKey")
    ),
    {"service": "moodloop.v1.CatalogService", "method": "UploadFiles"},
]

SERVICE_CONFIG: dict[str, Any] = {"methodConfig": [{"name": [{}], "retryPolicy": _RETRIED}, {"name": _NOT_RETRIED}]}
