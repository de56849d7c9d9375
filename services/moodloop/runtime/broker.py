"""Celery's configuration."""

from celery import Celery

from moodloop.runtime.redis_connections import broker_options
from moodloop.runtime.settings import Settings


def celery_app(settings: Settings) -> Celery:
    app = Celery("moodloop", set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        **broker_options(settings),
    )
    return app
