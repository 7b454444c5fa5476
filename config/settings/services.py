"""PostgreSQL, the broker and the workers."""

import os
from typing import Any

import dj_database_url

from config.pool import Pooled

_database: dict[str, Any] = dict(
    dj_database_url.parse(
        os.environ.get("DATABASE_URL", "postgresql:///jintori"),
        engine="django.contrib.gis.db.backends.postgis",
        conn_health_checks=True,
    )
)
_options = _database.setdefault("OPTIONS", {})
# If this machine vanishes, PostgreSQL frees what it had locked in half a minute instead of two hours.
_options["options"] = (
    "-c tcp_keepalives_idle=15 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3 "
    f"-c tcp_user_timeout=30000 {_options.get('options', '')}"
)
if os.environ.get("JINTORI_ROLE") == "web":
    _options["pool"] = {
        "min_size": 2,
        "max_size": int(os.environ.get("JINTORI_POOL", 20)),
        "timeout": 10,
        "connection_class": Pooled,
    }
else:
    # A shard's lock belongs to a session, and a worker has no use for a new one each task.
    _database["CONN_MAX_AGE"] = None
DATABASES = {"default": _database}

REDIS_URL = os.environ.get("REDIS_URL", "redis://127.0.0.1:6379")
CACHES = {
    "default": {
        "BACKEND": "config.lib.caches.ForgetfulCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"pool_class": "config.lib.caches.SharedPool", "max_connections": 1000},
    }
}

CELERY_BROKER_URL = REDIS_URL.replace("unix://", "redis+socket://", 1)
CELERY_BROKER_TRANSPORT_OPTIONS = {"priority_steps": [0], "visibility_timeout": 600}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_DB_REUSE_MAX = 1_000_000
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Past this many queued commands in a shard, intake for it answers 503.
MAX_BACKLOG = int(os.environ.get("JINTORI_MAX_BACKLOG", 50_000))
METRICS_TOKEN = os.environ.get("JINTORI_METRICS_TOKEN", "")
